-- Tables, integer and floating arithmetic, closures, metatables, coroutines and the collector.
math.randomseed(1)

local function primes(limit)
  local composite, found = {}, {}
  for n = 2, limit do
    if not composite[n] then
      found[#found + 1] = n
      for multiple = n * n, limit, n do composite[multiple] = true end
    end
  end
  return found
end
local found = primes(200000)
print("primes", #found, found[#found])

local Big = {}
Big.__mul = function(big, factor)
  local product, carry = setmetatable({}, Big), 0
  for i, limb in ipairs(big) do
    carry = carry + limb * factor
    product[i], carry = carry % 10000000, carry // 10000000
  end
  if carry > 0 then product[#product + 1] = carry end
  return product
end
Big.__tostring = function(big)
  local parts = {big[#big]}
  for i = #big - 1, 1, -1 do parts[#parts + 1] = ("%07d"):format(big[i]) end
  return table.concat(parts)
end
local factorial = setmetatable({1}, Big)
for n = 2, 1000 do factorial = factorial * n end
print("1000!", tostring(factorial))

local Heap = {}
Heap.__index = Heap
function Heap:push(item)
  local i = #self + 1
  while i > 1 and self[i >> 1].cost > item.cost do self[i], i = self[i >> 1], i >> 1 end
  self[i] = item
end
function Heap:pop()
  local top, last, i = self[1], table.remove(self), 1
  while 2 * i <= #self do
    local child = 2 * i
    if child < #self and self[child + 1].cost < self[child].cost then child = child + 1 end
    if last.cost <= self[child].cost then break end
    self[i], i = self[child], child
  end
  if #self > 0 then self[i] = last end
  return top
end

local function cheapest_crossing(side)
  local toll, settled, open = {}, {}, setmetatable({}, Heap)
  for cell = 0, side * side - 1 do toll[cell] = math.random(9) end
  open:push{cell = 0, cost = 0}
  while #open > 0 do
    local at = open:pop()
    if not settled[at.cell] then
      settled[at.cell] = at.cost
      for _, step in ipairs{1, -1, side, -side} do
        local cell = at.cell + step
        if toll[cell] and not settled[cell] and math.abs(cell % side - at.cell % side) <= 1 then
          open:push{cell = cell, cost = at.cost + toll[cell]}
        end
      end
    end
  end
  return settled[side * side - 1]
end
print("crossing", cheapest_crossing(110))

local function permutations(items, n)
  if n <= 1 then return coroutine.yield(items) end
  for i = 1, n do
    items[n], items[i] = items[i], items[n]
    permutations(items, n - 1)
    items[n], items[i] = items[i], items[n]
  end
end
local derangements = 0
for order in coroutine.wrap(function() permutations({1, 2, 3, 4, 5, 6, 7, 8}, 8) end) do
  for place, item in ipairs(order) do
    if place == item then goto next_order end
  end
  derangements = derangements + 1
  ::next_order::
end
print("derangements", derangements)

-- Longer lists would make table.sort pick its pivots by the clock.
local mixed = 0
for _ = 1, 300 do
  local list = {}
  for i = 1, 100 do list[i] = i % 3 == 0 and math.random() * 2^40 or math.random(1 << 40) end
  table.sort(list, function(a, b) return a > b end)
  table.move(list, 1, 50, 26)
  table.insert(list, 10, table.remove(list, 60))
  mixed = (mixed << 7 | mixed >> 57) ~ math.floor(math.max(table.unpack(list, 8, 40)))
end
print("sorted", mixed)

local angle, speed = 1.0, 0.0
for step = 1, 100000 do
  speed = speed - (math.sin(angle) + 0.01 * speed - 0.3 * math.cos(step / 150)) / 100
  angle = (angle + speed / 100 + math.pi) % (2 * math.pi) - math.pi
end
print("pendulum", ("%a %.17g"):format(angle, speed))

local edges = {0, 1, -1, 63, 64, -64, 1 << 31, 1 << 53, math.maxinteger, math.mininteger,
               0.5, -0.0, 2.0^53, 2.0^63, -2.0^63, math.huge}
for _, operator in ipairs{"+", "-", "*", "//", "%", "&", "~", "<<", ">>", "<", "<=", "=="} do
  local apply = load("local a, b = ... return a " .. operator .. " b")
  for _, a in ipairs(edges) do
    local row = {}
    for i, b in ipairs(edges) do
      local ok, value = pcall(apply, a, b)
      row[i] = not ok and "error" or value ~= value and "nan" or tostring(value)
    end
    print(a, operator, table.concat(row, " "))
  end
end

local function tree(depth)
  return depth == 0 and {} or {tree(depth - 1), tree(depth - 1)}
end
for _, mode in ipairs{"generational", "incremental"} do
  collectgarbage(mode)
  local weak, kept, finalised, closed = setmetatable({}, {__mode = "v"}), {}, 0, 0
  local counted = {__gc = function() finalised = finalised + 1 end,
                   __close = function() closed = closed + 1 end}
  for i = 1, 200 do
    local guard <close> = setmetatable(tree(8), counted)
    weak[i], kept[i % 16] = guard, guard
  end
  collectgarbage()
  collectgarbage()
  local alive = 0
  for _ in pairs(weak) do alive = alive + 1 end
  print(mode, alive, finalised, closed)
end
