-- Brings one process's wishes for call slots up to date, and hands every free slot to whoever is next.
-- ARGV: the limit, a lease's length (ms), the prefix of the channels, then pairs of a word and a token.
-- The word is want or hold; or, to let go, answered, overloaded, crowded or release.
-- A token is "PROCESS NUMBER JOB". Returns those of the wanted tokens that hold a slot.
local leases, held, waiting, turns, ceiling = KEYS[1], KEYS[2], KEYS[3], KEYS[4], KEYS[5]
-- Rounds of answers before one more call is allowed at once. A rate limit turns a call away for nothing, but a shared
-- context that runs out throws away the work of every call in it.
local ROUNDS = {overloaded = 2, crowded = 20}
local CEILING_MS = 150000 -- how long an overload is remembered once no call is wanted
local limit, lease, channel = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3]
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local function drop(token)
  redis.call('ZREM', leases, token)
  redis.call('ZREM', waiting, token)
  redis.call('SREM', held, token)
  redis.call('HDEL', ceiling, token)
end

-- Halves the calls at once. The others that were then under way are marked, so that one overload counts once.
local function lower(token, rounds)
  local crowd = redis.call('SMEMBERS', held)
  if #crowd < 2 or redis.call('HEXISTS', ceiling, token) == 1 then return end
  redis.call('HSET', ceiling, 'limit', math.floor(#crowd / 2), 'rounds', rounds)
  for _, other in ipairs(crowd) do redis.call('HSET', ceiling, other, 1) end
end

local function raise()
  local allowed = tonumber(redis.call('HGET', ceiling, 'limit'))
  if not allowed then return end
  allowed = allowed + 1 / (redis.call('HGET', ceiling, 'rounds') * math.floor(allowed))
  if allowed >= limit then redis.call('DEL', ceiling) else redis.call('HSET', ceiling, 'limit', allowed) end
end

-- A job's calls take one turn each, counted from the head of the queue, so jobs alternate however large they are.
local function queue(token)
  local job = string.match(token, '^%S+ %S+ (.*)$')
  local head = tonumber(redis.call('ZRANGE', waiting, 0, 0, 'WITHSCORES')[2] or 0)
  local turn = math.max(head, tonumber(redis.call('ZSCORE', turns, job) or 0)) + 1
  redis.call('ZREMRANGEBYSCORE', turns, '-inf', head)
  redis.call('ZADD', turns, turn, job)
  redis.call('ZADD', waiting, turn, token)
end

for i = 4, #ARGV, 2 do
  local word, token = ARGV[i], ARGV[i + 1]
  if ROUNDS[word] then lower(token, ROUNDS[word]) end
  if word == 'answered' then raise() end
  if word ~= 'want' and word ~= 'hold' then
    drop(token)
  elseif redis.call('ZADD', leases, now + lease, token) == 1 then
    -- A call that Redis has forgotten, by a restart or a lapsed lease, is under way all the same.
    if word == 'hold' then redis.call('SADD', held, token) else queue(token) end
  end
end

for _, token in ipairs(redis.call('ZRANGEBYSCORE', leases, '-inf', now)) do drop(token) end

redis.call('PEXPIRE', ceiling, CEILING_MS)
local allowed = math.min(limit, math.floor(tonumber(redis.call('HGET', ceiling, 'limit')) or limit))
for _ = redis.call('SCARD', held) + 1, allowed do
  local token = redis.call('ZPOPMIN', waiting)[1]
  if not token then break end
  redis.call('SADD', held, token)
  redis.call('PUBLISH', channel .. string.match(token, '^%S+'), token)
end

if redis.call('EXISTS', waiting) == 0 then redis.call('DEL', turns) end
-- If every process dies, nobody is left to clear up. Only ever lengthened, for processes may differ in their leases.
for _, key in ipairs(KEYS) do
  if redis.call('PTTL', key) < 2 * lease then redis.call('PEXPIRE', key, 2 * lease) end
end

local granted = {}
for i = 4, #ARGV, 2 do
  if ARGV[i] == 'want' and redis.call('SISMEMBER', held, ARGV[i + 1]) == 1 then granted[#granted + 1] = ARGV[i + 1] end
end
return granted
