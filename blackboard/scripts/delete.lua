-- Deletes a job in one step. Its files leave with their last owner.
-- KEYS: its ledger, its set of files, and every other key that this touches.
-- ARGV: its id, the version that was read, the prefix of files' keys; then commands that remove its keys and clear the
--       indexes, as in commit.lua.
if redis.call("HGET", KEYS[1], "version") ~= ARGV[2] then return 0 end
local files = redis.call("SMEMBERS", KEYS[2])
redis.call("DEL", KEYS[1]) -- first, because a Redis that is out of memory lets a script go on once it has removed something
for _, sha in ipairs(files) do
  local file = ARGV[3] .. sha
  redis.call("SREM", file .. ":owners", ARGV[1])
  if redis.call("EXISTS", file .. ":owners") == 0 then redis.call("DEL", file) end
end
local at = 4
while at <= #ARGV do
  local length = tonumber(ARGV[at])
  redis.call(unpack(ARGV, at + 1, at + length))
  at = at + length + 1
end
return 1
