-- One job's state at one instant. KEYS: its lights, ledger and leases; the index of leases. ARGV: the job's id.
local clock = redis.call("TIME")
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)
local leases, held = redis.call("HGETALL", KEYS[3]), {}
for at = 1, #leases, 2 do
  if tonumber(redis.call("ZSCORE", KEYS[4], ARGV[1] .. " " .. leases[at]) or 0) > now then
    held[#held + 1] = leases[at]
  end
end
return { now, redis.call("HGETALL", KEYS[1]), redis.call("HGET", KEYS[2], "state"), leases, held }
