-- For wrk, with one thread. Arguments: kind, path, players, first sealed id, packs per request, cookies file.
-- Requests go round the players in turn, as the sealed packs were handed out, so their ids simply count up.
local kind, path, players, first, packs
local cookies, sent = {}, 0
answered, refused = 0, 0
-- The rate is taken from the end of the first wave of answers to the last answer, when the server is in stride.
local FIRST_WAVE = 16
stride_from, stride_to = 0, 0

local ffi = require("ffi")
ffi.cdef("typedef struct { long seconds; long micro; } moment; int gettimeofday(moment *, void *);")
local moment = ffi.new("moment")
local function now()
  ffi.C.gettimeofday(moment, nil)
  return tonumber(moment.seconds) + tonumber(moment.micro) / 1e6
end

function init(args)
  kind, path, players, first, packs = args[1], args[2], tonumber(args[3]), tonumber(args[4]), tonumber(args[5])
  for line in io.lines(args[6]) do cookies[#cookies + 1] = line end
end

function request()
  local player = sent % players
  sent = sent + 1
  if kind == "page" then
    return wrk.format("GET", path, {Cookie = cookies[player + 1]})
  end
  local body = '{"pack": "standard", "expected_cost": 10}'
  if kind ~= "buy" then
    local ids = {}
    for k = 1, packs do ids[k] = string.format("%d", first + (sent - 1) * packs + k - 1) end
    body = '{"sealed": [' .. table.concat(ids, ",") .. '], "client_seed": "' .. sent .. '"}'
  end
  local headers = {["Content-Type"] = "application/json", Authorization = "Bearer cg_player" .. player}
  if kind == "keyed" then headers["Idempotency-Key"] = first .. "-" .. sent end
  return wrk.format("POST", path, headers, body)
end

function response(status)
  if status < 200 or status >= 300 then
    refused = refused + 1
    return
  end
  answered, stride_to = answered + 1, now()
  if answered == FIRST_WAVE then stride_from = stride_to end
end

local only_thread
function setup(thread) only_thread = thread end

function done(summary, latency)
  local errors, counted = summary.errors, only_thread:get("answered")
  local seconds = summary.duration / 1e6
  if counted >= 3 * FIRST_WAVE then  -- else the machine stalled, and there was no stride
    counted, seconds = counted - FIRST_WAVE, only_thread:get("stride_to") - only_thread:get("stride_from")
  end
  io.write(string.format('\n{"answered": %d, "refused": %d, "seconds": %f, "median": %f, "p99": %f}\n',
    counted,
    only_thread:get("refused") + errors.connect + errors.read + errors.write + errors.timeout,
    seconds, latency:percentile(50) / 1e6, latency:percentile(99) / 1e6))
end
