-- Every write goes through here. Lua has no rollback, so all guards are checked before anything is written.
-- ARGV: the number of guards; for each guard: its length, a read command, the reply it must give ("" for nil);
--       then for each write: its length, a command.
-- Returns 0 if it wrote, or the number of the guard that failed.
local at = 2

local function call()
  local length = tonumber(ARGV[at])
  at = at + length + 1
  return redis.call(unpack(ARGV, at - length, at - 1))
end

for guard = 1, tonumber(ARGV[1]) do
  local reply = call() or ""
  if type(reply) == "number" then reply = string.format("%d", reply) end
  if reply ~= ARGV[at] then return guard end
  at = at + 1
end
while at <= #ARGV do call() end
return 0
