"""Generated pages of any size, and the command lines to try them with."""

from __future__ import annotations

import subprocess

# A page is its parts joined. Those in a list are repeated, with `§` as the count so far.
SHAPES: dict[str, tuple[str | list[str], ...]] = {
    "prose": (["<p>Leek and <b>potato</b>, with salt &amp; pepper.\n"],),
    "words": ("<p>", ["a "]),
    "lines": ("<pre>", ["\n"]),
    "references": ("<p>", ["&lt"]),
    "nulls": ("<p>", ["\0"]),
    "bare-brackets": ("<p>", ["< "]),
    "siblings": (["<p>x"],),
    "nested-blocks": (["<div>"], "x", ["</div>"]),
    "unclosed-inline": (["<b>"],),
    "nested-lists": (["<ul><li>x"],),
    "nested-quotes": (["<blockquote>x"],),
    "stray-end-tags": (["<span>"], ["</i>"]),
    "misnested": (["<b><i>x</b></i>"],),
    "reopened": ("<p><b><i><u><s>", ["<p>x"]),
    "rows": ("<table>", ["<tr><td>x<td>y"]),
    "cells": ("<table><tr>", ["<td>x"]),
    "nested-tables": (["<table><td>"],),
    "fostered": ("<table>", ["x<br>"]),
    "attributes": ("<p", [" a§=x"], ">"),
    "same-attribute": ("<p", [" a"], ">"),
    "classes": ("<p class='", ["c§ "], "'>"),
    "same-id": (["<p id=a>x</p>"],),
    "headings": (["<h2 id=h§>x</h2><a href=#g§>y</a>"],),
    "addresses": ("<p>", ["a§@shop.example http://shop.example/§ "]),
    "srcset": ("<img srcset='", ["/§?a&amp;b 1x, "], "'>"),
    "long-base": ("<base href=http://shop.example/", ["a/"], ">", ["<a href=//b.example>x</a>"]),
    "comments": (["<!---->"],),
    "ignore-comments": (["<!-- tureen-fmt-ignore -->"], "<p>x", ["   "]),
    "style-rules": ("<style>", [".c§{display:inline}"], "</style>", ["<p class=c§>x</p>"]),
    "style-list": ("<style>:is(", ["x§,"], "y){display:inline}</style>", ["<p>x</p>"]),
    "style-nesting": ("<style>", "a" * 190, "{", ["&"], "{display:inline}}</style><p>x"),
    "nested-svg": ("<svg>", ["<style>a{b:c}"]),
    "template-values": (["<p>{{ a }}</p>"],),
    "template-blocks": (["{% if a %}<p>"], ["</p>{% endif %}"]),
    "template-openers": (["{{{{ "], "{{{{/", ["aaaaa"]),
}

# What a command needs beside the page, and its other ways to work. Any other runs as it is.
ARGUMENTS = {
    "select": ["p,li,td --count", "div:has(>i),b~i -t", "a,img -a src --absolute"],
    "find": ["x"],
    "markdown": ["", "--chunks 20"],
    "xpath": ["count(//p[last()]|//*[@id])"],
    "text": ["", "--main"],
    "links": ["", "--broken", "--rewrite / /a/ --check"],
    "edit": ["p,td,div --add-class new --check", "* --rename-class *=x-* --check"],
    "fmt": ["--check"],
    "scrub": ["--check", "--minify --check"],
    "check": ["--enable all", "--enable all --fix --check"],
    "tree": ["--json"],
    "tokens": ["--json"],
}


def page(shape: str, count: int) -> str:
    """The page in which each repeated part stands `count` times."""
    return "".join(
        part
        if isinstance(part, str)
        else "".join(part[0].replace("§", str(n)) for n in range(count))
        for part in SHAPES[shape]
    )


def page_of_size(shape: str, size: int) -> str:
    """A page of about `size` bytes."""
    return page(shape, size * 1000 // len(page(shape, 1000)))


def command_lines(tureen: str, only: tuple[str, ...] = ()) -> list[str]:
    """A line or more for each command that reads pages, so that no new one is forgotten."""

    def help_of(*command: str) -> str:
        return subprocess.check_output([tureen, *command, "--help"], encoding="utf-8")

    listed = help_of().split("\nOptions:")[0].splitlines()
    names = [line.split()[0] for line in listed if line.startswith("  ") and line[2] != " "]
    readers = [name for name in only or names if name != "help" and "--max-size" in help_of(name)]
    return [f"{name} {more}".strip() for name in readers for more in ARGUMENTS.get(name, [""])]
