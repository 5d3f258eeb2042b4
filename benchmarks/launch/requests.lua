-- For wrk, with one thread. Arguments: kind, path, first player, players, first sealed id, packs per request,
-- requests made earlier, cookies file. Requests go round the players as the sealed packs do, so ids simply count up.
local kind, path, first_player, players, first, packs, sent
local cookies = {}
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
  kind, path = args[1], args[2]
  first_player, players, first = tonumber(args[3]), tonumber(args[4]), tonumber(args[5])
  packs, sent = tonumber(args[6]), tonumber(args[7])
  for line in io.lines(args[8]) do cookies[#cookies + 1] = line end
end

function request()
  local turn = sent % players
  sent = sent + 1
  if kind == "page" then
    return wrk.format("GET", path, {Cookie = cookies[turn % #cookies + 1], ["Accept-Encoding"] = "gzip"})
  end
  local ids = {}
  for k = 1, packs do ids[k] = string.format("%d", first + (sent - 1) * packs + k - 1) end
  local headers = {
    ["Content-Type"] = "application/json",
    ["Idempotency-Key"] = ids[1],
    Authorization = "Bearer cg_player" .. (first_player + turn),
  }
  return wrk.format("POST", path, headers, '{"sealed": [' .. table.concat(ids, ",") .. '], "client_seed": "' .. sent .. '"}')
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

function done(summary)
  local errors, counted = summary.errors, only_thread:get("answered")
  local seconds = summary.duration / 1e6
  if counted >= 3 * FIRST_WAVE then  -- else the machine stalled, and there was no stride
    counted, seconds = counted - FIRST_WAVE, only_thread:get("stride_to") - only_thread:get("stride_from")
  end
  io.write(string.format('\n{"answered": %d, "refused": %d, "seconds": %f}\n',
    counted,
    only_thread:get("refused") + errors.connect + errors.read + errors.write + errors.timeout,
    seconds))
end
