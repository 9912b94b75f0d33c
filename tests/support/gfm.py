"""Reads Markdown as GitHub does, with its own parser."""

from html.parser import HTMLParser

import cmarkgfm
from cmarkgfm.cmark import Options


class Rendered(HTMLParser):
    """What a reader would get: the elements, links, hidden comments, and text outside code."""

    def __init__(self, markdown):
        super().__init__()
        self.tags, self.links, self.comments = [], [], []
        self.text = self.outside_code = ""
        self.blocks = []  # the content of each fenced block
        self._open = []
        options = Options.CMARK_OPT_UNSAFE | Options.CMARK_OPT_FOOTNOTES
        self.feed(cmarkgfm.github_flavored_markdown_to_html(markdown, options))
        self.close()
        assert not self._open

    @property
    def layout(self):
        return [tag for tag in self.tags if tag not in ("code", "/code")]

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self._open.append(tag)  # cmark writes `<br />`, which the parser ends at once
        self.links += [value for name, value in attrs if name in ("href", "src")]
        if tag == "pre":
            self.blocks.append("")

    def handle_endtag(self, tag):
        self.tags.append(f"/{tag}")
        assert self._open.pop() == tag

    def handle_comment(self, data):
        self.comments.append(data.strip())

    def handle_data(self, data):
        self.text += data
        self.outside_code += " " if "code" in self._open else data
        if "pre" in self._open:
            self.blocks[-1] += data
