-- Works through a problem in Neovim, set up with the lines of the guide. `judge` has to be on PATH.

local guide = table.concat(vim.fn.readfile('docs/guides/editor.md'), '\n')
assert(loadstring(guide:match('```lua\n(.-)```')))()

local home = vim.fn.tempname() .. ' é'
vim.fn.mkdir(home, 'p')
vim.fn.chdir(home)
vim.env.JUDGE_CACHE_DIR = home .. '/cache'
vim.o.swapfile = false
for _, command in ipairs({ { 'judge', 'init' }, { 'judge', 'new', 'sum' } }) do
  assert(vim.system(command):wait().code == 0)
end

local messages = {}
vim.notify = function(message)
  table.insert(messages, message)
end

-- The deadline only keeps a failure from hanging.
local function wait_until(what, happened)
  local state = function()
    return vim.inspect({ messages, vim.diagnostic.get() })
  end
  assert(vim.wait(120000, happened, 20), 'gave up waiting until ' .. what .. '\n' .. state())
  print('ok: ' .. what .. '\n')
end

local function wait_for_message(words)
  wait_until('it says ' .. words, function()
    return vim.iter(messages):any(function(message)
      return message:find(words, 1, true) ~= nil
    end)
  end)
  messages = {}
end

local function save(lines)
  vim.api.nvim_buf_set_lines(0, 0, -1, true, lines)
  vim.cmd('silent write')
end

local function choose(words)
  vim.ui.select = function(items, _, on_choice)
    on_choice(vim.iter(items):find(function(item)
      return item.action.title:find(words, 1, true) ~= nil
    end))
  end
  vim.lsp.buf.code_action()
end

local function sum_of(kind)
  return {
    'fn main() {',
    '    let input = std::io::read_to_string(std::io::stdin()).unwrap();',
    '    let numbers: Vec<' .. kind .. '> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();',
    '    println!("é {}", numbers[0] + numbers[1]);',
    '}',
  }
end

vim.cmd.edit('problems/sum/solution.rs')
local solution = vim.api.nvim_get_current_buf()
wait_until('the server is attached', function()
  return #vim.lsp.get_clients({ bufnr = solution, name = 'judge' }) == 1
end)
save(sum_of('u8'))
wait_for_message('no cases')

choose('add a case')
for _, part in ipairs({ { 'input', '200 100' }, { 'answer', 'é 300' } }) do
  wait_for_message('write in ' .. part[1])
  save({ part[2] })
end
wait_until('the overflow is marked', function()
  local mark = vim.diagnostic.get(solution)[1]
  return mark ~= nil and mark.message:find('attempt to add with overflow', 1, true) == 1
end)
local mark = vim.diagnostic.get(solution)[1]
assert(sum_of('u8')[mark.lnum + 1]:sub(mark.col + 1):find('numbers[0]', 1, true) == 1, vim.inspect(mark))

vim.api.nvim_set_current_buf(solution)
save(sum_of('u32'))
wait_for_message('AC')
assert(#vim.diagnostic.get(solution) == 0)

local question
vim.lsp.handlers['window/showMessageRequest'] = function(_, request)
  question = request.message
  return request.actions[1]
end
choose('submit')
wait_until('submit asks', function()
  return question ~= nil and question:find('sum.rs', 1, true) ~= nil
end)

local server = vim.lsp.get_clients({ name = 'judge' })[1]
server:stop()
wait_until('the server has ended', function()
  return server.rpc.is_closing()
end)
