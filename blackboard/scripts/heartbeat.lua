-- Renews an agent's presence and its leases. KEYS: the indexes of agents and of leases; then each lease's job's leases.
-- ARGV: the lease's length (ms), the agent; then for each lease: "JOB LIGHT", the light, the token.
-- Returns the tokens that no longer hold their light.
local clock = redis.call("TIME")
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)
local expiry, lost = string.format("%d", now + ARGV[1]), {}
-- First, because a Redis that is out of memory lets a script go on once it has removed something.
redis.call("ZREMRANGEBYSCORE", KEYS[1], "-inf", string.format("%d", now))
redis.call("ZADD", KEYS[1], expiry, ARGV[2])
for lease = 3, #KEYS do
  local at = 3 * (lease - 2)
  if redis.call("HGET", KEYS[lease], ARGV[at + 1]) == ARGV[at + 2] then
    redis.call("ZADD", KEYS[2], expiry, ARGV[at])
  else
    lost[#lost + 1] = ARGV[at + 2]
  end
end
return lost
