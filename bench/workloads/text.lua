-- Strings, patterns, packing, UTF-8, and the compiler itself.
math.randomseed(2)

local function hash(text)
  local sum = #text
  for i = 1, #text, 4 do
    local a, b, c, d = text:byte(i, i + 3)
    sum = sum * 1000003 ~ (a | (b or 0) << 8 | (c or 0) << 16 | (d or 0) << 24)
  end
  return ("%016x"):format(sum)
end

local syllables = {"ka", "lo", "mi", "ren", "stu", "vé", "zß", "qua", "日", "or"}
local function word()
  local parts = {}
  for i = 1, math.random(4) do parts[i] = syllables[math.random(#syllables)] end
  return table.concat(parts)
end

local lines = {}
for i = 1, 5000 do
  lines[i] = ("%04d-%02d-%02d [%-5s] %s (%s (%d)) took=%.3f id=%#x"):format(
    math.random(1990, 2030), math.random(12), math.random(28),
    ({"info", "warn", "error"})[math.random(3)], word(), word(), i, math.random() * 90,
    math.random(1 << 30))
end
local log = table.concat(lines, "\n")
print("log", #log, utf8.len(log), hash(log))

local took = {info = 0, warn = 0, error = 0}
for level, seconds in log:gmatch("%[(%a+) *%][^\n]-took=([%d.]+)") do
  took[level] = took[level] + tonumber(seconds)
end
print("took", took.info, took.warn, took.error)
print("dates", hash(log:gsub("(%d+)%-(%d+)%-(%d+)", "%3/%2/%1")))
print("nested", hash(log:gsub("%b()", string.reverse)))
print("words", hash(log:gsub("%f[%a]%l", string.upper):gsub("0x%x+", tonumber)))

local function lzw(text)
  local codes, size, out, run = {}, 256, {}, ""
  for byte = 0, 255 do codes[string.char(byte)] = byte end
  for char in text:gmatch(".") do
    if codes[run .. char] then
      run = run .. char
    else
      out[#out + 1] = string.pack("<I3", codes[run])
      codes[run .. char], size, run = size, size + 1, char
    end
  end
  return table.concat(out) .. string.pack("<I3", codes[run])
end

local function unlzw(packed)
  local runs, size, out = {}, 256, {}
  for byte = 0, 255 do runs[byte] = string.char(byte) end
  for at = 1, #packed, 3 do
    local previous = out[#out]
    local run = runs[string.unpack("<I3", packed, at)] or previous .. previous:sub(1, 1)
    if previous then runs[size], size = previous .. run:sub(1, 1), size + 1 end
    out[#out + 1] = run
  end
  return table.concat(out)
end
local excerpt = log:sub(1, 120000)
local packed = lzw(excerpt)
assert(unlzw(packed) == excerpt)
print("lzw", #packed, hash(packed))

local shifted = {}
for _, point in utf8.codes(log:sub(1, utf8.offset(log, 40000) - 1)) do
  shifted[#shifted + 1] = utf8.char(point * 37)
end
print("utf8", hash(table.concat(shifted)))

for size = 1, 16 do
  local lowest = size < 8 and -(1 << 8 * size - 1) or math.mininteger
  local format = (">i%d <i%d !4 d s2 z"):format(size, size)
  print(string.unpack(format, format:pack(lowest, ~lowest, size / 3, word(), word())))
  print(pcall(string.pack, "i" .. size, ~lowest + 1) and "fits" or "overflows")
end

local operators = {"+", "-", "*", "&", "|", "~", "<<", ">>"}
local function expression(depth)
  if depth == 0 then
    return ({"a", "b", "t[1]", "t.k", math.random(-300, 300), math.random(1 << 40)})[math.random(6)]
  elseif math.random(5) == 1 then
    return ("(%s < %s and %s or %s)"):format(expression(0), expression(0), expression(depth - 1),
                                             expression(depth - 1))
  end
  return ("(%s %s %s)"):format(expression(depth - 1), operators[math.random(#operators)],
                               expression(depth - 1))
end
local results, messages = {}, {}
for i = 1, 500 do
  local source = ([[
    local a, b = ...
    local t = {a, k = b, %q}
    for i = 1, 9, 2 do
      if i %% 3 == 0 then a = %s else repeat b = %s until true end
    end
    return a ~ b]]):format(word() .. "\n\0", expression(5), expression(4))
  local reloaded = assert(load(string.dump(assert(load(source)), i % 2 == 0), "dump", "b"))
  results[i] = reloaded(i, -i)
  messages[i] = select(2, load(source:sub(1, math.random(#source)), "=cut")) or "valid"
end
print("compiled", hash(table.concat(results, " ")), hash(table.concat(messages, "\n")))

for _, source in ipairs{"local t = {} return t.x.y", "return 1 // 0", "return #5", "return {} < {}",
                        "return ('x'):rep(3) + 1", "return 1.5 | 1",
                        "local function f() return 1 + f() end return f()"} do
  print(pcall(load(source, "=faulty")))
end
