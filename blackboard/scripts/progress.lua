-- KEYS: progress. ARGV: how long ago a call was sent (ms), and for a report, how long to keep it.
-- With no report, returns the time since a call at least that old was heard from, or nil.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local sent = now - ARGV[1]

if ARGV[2] then
  redis.call('ZADD', KEYS[1], now, string.format('%d', sent))
  redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now - ARGV[2])
  redis.call('PEXPIRE', KEYS[1], ARGV[2])
  return nil
end

local reports = redis.call('ZREVRANGE', KEYS[1], 0, -1, 'WITHSCORES')
for i = 1, #reports, 2 do
  if tonumber(reports[i]) <= sent then return now - reports[i + 1] end
end
return nil
