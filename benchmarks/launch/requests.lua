-- For wrk, with one thread. Arguments: kind, path, players, first sealed id, packs per request, cookies file.
-- Requests go round the players in turn. The k-th sealed pack of player p has the id first + k * players + p.
local kind, path, players, first, packs
local cookies, sent = {}, 0
answered, refused = 0, 0

function init(args)
  kind, path, players, first, packs = args[1], args[2], tonumber(args[3]), tonumber(args[4]), tonumber(args[5])
  for line in io.lines(args[6]) do cookies[#cookies + 1] = line end
end

function request()
  local player, turn = sent % players, math.floor(sent / players)
  sent = sent + 1
  if kind == "page" then
    return wrk.format("GET", path, {Cookie = cookies[player + 1]})
  end
  local body = '{"pack": "standard", "expected_cost": 10}'
  if kind ~= "buy" then
    local ids = {}
    for k = 1, packs do ids[k] = string.format("%d", first + (turn * packs + k - 1) * players + player) end
    body = '{"sealed": [' .. table.concat(ids, ",") .. '], "client_seed": "' .. sent .. '"}'
  end
  local headers = {["Content-Type"] = "application/json", Authorization = "Bearer cg_player" .. player}
  if kind == "keyed" then headers["Idempotency-Key"] = first .. "-" .. sent end
  return wrk.format("POST", path, headers, body)
end

function response(status)
  if status >= 200 and status < 300 then answered = answered + 1 else refused = refused + 1 end
end

local only_thread
function setup(thread) only_thread = thread end

function done(summary, latency)
  local errors = summary.errors
  io.write(string.format('\n{"answered": %d, "refused": %d, "seconds": %f, "median": %f, "p99": %f}\n',
    only_thread:get("answered"),
    only_thread:get("refused") + errors.connect + errors.read + errors.write + errors.timeout,
    summary.duration / 1e6, latency:percentile(50) / 1e6, latency:percentile(99) / 1e6))
end
