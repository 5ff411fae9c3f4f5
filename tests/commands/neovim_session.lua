-- What neovim_test.py has Neovim do. It prints what it saw as JSON.

-- Debian 12 has version 0.7, which lacks this.
local client
vim.lsp.start = vim.lsp.start or function(settings)
  client = client or vim.lsp.start_client(settings)
  vim.lsp.buf_attach_client(0, client)
end

local function await(what, is_done)
  assert(vim.wait(30000, is_done, 5), what .. ' did not happen')
end

local function go_to(text)
  vim.cmd('normal! gg')
  assert(vim.fn.search('\\V' .. text) > 0, text)
end

local function ask(method)
  local params = vim.lsp.util.make_position_params(0, 'utf-16')
  params.context = { includeDeclaration = true, triggerKind = 1 }
  local _, response = next(vim.lsp.buf_request_sync(0, 'textDocument/' .. method, params, 30000))
  return response.result
end

local function session()
  local seen = {}
  vim.cmd('set hidden | edit main.pas')
  await('an error', function() return #vim.diagnostic.get(0) == 1 end)
  local found = vim.diagnostic.get(0)[1]
  seen.error = vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col)
  vim.api.nvim_buf_set_text(0, found.lnum, found.col, found.lnum, found.end_col, { "'x'" })
  await('its going', function() return #vim.diagnostic.get(0) == 0 end)

  go_to("'x'")
  local signature = ask('signatureHelp').signatures[1]
  local label = signature.parameters[1].label
  seen.parameter = signature.label:sub(label[1] + 1, label[2])
  go_to('Draw')
  seen.hover = ask('hover').contents.value:match('procedure[^\n]*')
  seen.references = #ask('references')
  for _, item in ipairs(ask('completion').items) do
    if item.label:find('^Dra') then seen.completion = item.label end
  end

  vim.lsp.buf.definition()
  await('the jump', function() return vim.fn.expand('%:t') == 'BOXES.PAS' and vim.fn.line('.') == 4 end)
  vim.fn.search('Draw', 'c')
  seen.outline = #ask('documentSymbol')
  vim.lsp.buf.rename('Paint')
  await('the rename', function() return vim.fn.getline('.'):find('Paint') ~= nil end)
  vim.cmd('silent wall')
  io.stdout:write(vim.fn.json_encode(seen))
end

local succeeded, problem = pcall(session)
if not succeeded then io.stderr:write(tostring(problem)) end
vim.cmd(succeeded and 'qall!' or 'cquit')
