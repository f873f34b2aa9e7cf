"""Drives the `tureen server` on the PATH with pytest-lsp, posing as Neovim and as VS Code.

The client fails on a message that the protocol does not allow, and warns of one that the editor
has not said it can take. Those warnings are errors here.
"""

import asyncio
import json
import subprocess
from pathlib import Path

import pytest
import pytest_lsp
from lsprotocol import types
from pygls.exceptions import JsonRpcMethodNotFound
from pygls.workspace import TextDocument
from pytest_lsp import ClientServerConfig, LanguageClient

pytestmark = [
    pytest.mark.asyncio,
    pytest.mark.filterwarnings("error::pytest_lsp.LspSpecificationWarning"),
]

BROKEN = """\
{% block menu %}
<section id="soups">
  <div class="card">
    {% if soup.is_hot %}<b title="🍲">Hot</b>{% endif %} &copy 2026
  <a href="#soups">Żurek</a> <a href="other.html#top">More</a>
</section>
{% endblock %}
"""


@pytest_lsp.fixture(
    config=ClientServerConfig(server_command=["tureen", "server"]),
    params=["neovim", "visual-studio-code"],
)
async def client(request: pytest.FixtureRequest, lsp_client: LanguageClient):
    capabilities = pytest_lsp.client_capabilities(request.param)
    # The positions in these tests are in UTF-16.
    capabilities.general.position_encodings = None
    await lsp_client.initialize_session(types.InitializeParams(capabilities=capabilities))
    yield
    await lsp_client.shutdown_session()


class Buffer:
    """A file that is open in the client. pygls applies the edits, so that tureen does not."""

    def __init__(self, client: LanguageClient, path: Path) -> None:
        self.client, self.version = client, 0
        self.document = TextDocument(path.as_uri(), "")
        self.id = types.TextDocumentIdentifier(path.as_uri())

    async def open(self, text: str) -> "Buffer":
        self.document = TextDocument(self.id.uri, text)
        item = types.TextDocumentItem(self.id.uri, "html", self.version, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        await self.published()
        return self

    async def apply(self, edits: list[types.TextEdit]) -> None:
        changes = [types.TextDocumentContentChangePartial(it.range, it.new_text) for it in edits]
        changes.reverse()
        for change in changes:
            self.document.apply_change(change)
        self.version += 1
        versioned = types.VersionedTextDocumentIdentifier(self.version, self.id.uri)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(versioned, changes))
        await self.published()

    async def published(self) -> None:
        arrival = self.client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        await asyncio.wait_for(arrival, 60)

    @property
    def codes(self) -> list[str]:
        return [it.code for it in self.client.diagnostics[self.id.uri]]

    async def actions(self, line: int, only: str) -> list[types.CodeAction]:
        lines = types.Range(types.Position(line, 0), types.Position(line + 1, 0))
        context = types.CodeActionContext([], only=[only])
        parameters = types.CodeActionParams(self.id, lines, context)
        return await self.client.text_document_code_action_async(parameters)


def command(*arguments: str, path: Path, text: str) -> str:
    line = ["tureen", *arguments, "--stdin-filename", str(path)]
    return subprocess.run(
        line, input=text.encode(), capture_output=True, check=False
    ).stdout.decode()


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
async def test_the_answers_are_the_command_line_s(client, tmp_path, line_end):
    (tmp_path / "tureen.toml").write_text("[fmt]\nindent = 3\n[check]\nenable = ['all']\n")
    path, text = tmp_path / "menu.html", BROKEN.replace("\n", line_end)
    buffer = await Buffer(client, path).open(text)
    reported = command("check", "--json", path=path, text=text).splitlines()
    found = [(it.code, it.range.start.line + 1) for it in client.diagnostics[buffer.id.uri]]
    assert found == [(it["code"], it["line"]) for it in map(json.loads, reported)]
    assert "unclosed-element" in buffer.codes

    [fix_all] = await buffer.actions(0, "source.fixAll")
    await buffer.apply(fix_all.edit.changes[buffer.id.uri])
    fixed = command("check", "--fix", path=path, text=text)
    assert buffer.document.source == fixed != text

    options = types.FormattingOptions(tab_size=8, insert_spaces=False)
    parameters = types.DocumentFormattingParams(buffer.id, options)
    edits = await client.text_document_formatting_async(parameters)
    assert not any(it.new_text.strip() for it in edits)
    await buffer.apply(edits)
    assert buffer.document.source == command("fmt", path=path, text=fixed) != fixed


async def test_a_rule_is_ignored_here(client, tmp_path):
    buffer = await Buffer(client, tmp_path / "menu.html").open(BROKEN)
    actions = {it.title: it for it in await buffer.actions(2, "quickfix")}
    await buffer.apply(actions["Ignore unclosed-element here"].edit.changes[buffer.id.uri])
    assert buffer.codes == ["missing-semicolon-after-character-reference"]


async def test_the_broken_page_can_be_found_around(client, tmp_path):
    (tmp_path / "other.html").write_text("\n<p id=top>")
    buffer = await Buffer(client, tmp_path / "menu.html").open(BROKEN)
    here, at = buffer.id, types.Position

    [section] = await client.text_document_document_symbol_async(types.DocumentSymbolParams(here))
    assert (section.name, section.children[0].name) == ("section#soups", "div.card")
    folds = await client.text_document_folding_range_async(types.FoldingRangeParams(here))
    assert [(it.start_line, it.end_line) for it in folds][:2] == [(0, 5), (1, 4)]
    [step] = await client.text_document_selection_range_async(
        types.SelectionRangeParams(here, [at(2, 15)])
    )
    assert step.range == types.Range(at(2, 14), at(2, 18))
    linked = await client.text_document_linked_editing_range_async(
        types.LinkedEditingRangeParams(here, at(3, 25))
    )
    assert [it.start for it in linked.ranges] == [at(3, 25), at(3, 43)]
    matching = await client.text_document_document_highlight_async(
        types.DocumentHighlightParams(here, at(1, 2))
    )
    assert [it.range.start.line for it in matching] == [1, 5]

    [link] = await client.text_document_document_link_async(types.DocumentLinkParams(here))
    [target] = await client.text_document_definition_async(
        types.DefinitionParams(here, link.range.start)
    )
    assert (target.uri, target.range.start) == (link.target, at(1, 6))
    edit = await client.text_document_rename_async(types.RenameParams(here, at(4, 13), "broths"))
    await buffer.apply(edit.changes[here.uri])
    assert buffer.document.source == BROKEN.replace("soups", "broths")


async def test_completion_and_hover(client, tmp_path):
    async def labels(text):
        buffer = await Buffer(client, tmp_path / "menu.html").open(text)
        parameters = types.CompletionParams(buffer.id, types.Position(0, len(text)))
        return {it.label for it in (await client.text_document_completion_async(parameters)).items}

    assert await labels("<ul><") == {"/ul", "li", "script", "template"}
    assert await labels('<img loading="') == {"lazy", "eager"}
    names = await labels("<a id=a ")
    assert "href" in names and not {"id", "src"} & names
    buffer = await Buffer(client, tmp_path / "menu.html").open("<img alt>")
    hover = await client.text_document_hover_async(
        types.HoverParams(buffer.id, types.Position(0, 6))
    )
    assert hover.contents.value.startswith("`alt`: Words that stand in for the image")


async def test_changed_settings_are_noticed_unprompted(client, tmp_path):
    buffer = await Buffer(client, tmp_path / "a.html").open("<tt>Leek</tt>")
    assert buffer.codes == ["obsolete-element"]
    # Renamed into place, so that the server cannot find it half written.
    (tmp_path / "new").write_text("[check]\nignore = ['obsolete-element']\n")
    (tmp_path / "new").rename(tmp_path / "tureen.toml")
    await buffer.published()
    assert buffer.codes == []


async def test_an_unknown_request_does_not_end_the_server(client, tmp_path):
    with pytest.raises(JsonRpcMethodNotFound):
        await client.workspace_symbol_async(types.WorkspaceSymbolParams("soup"))
    assert (await Buffer(client, tmp_path / "a.html").open("</b>")).codes == ["stray-end-tag"]
