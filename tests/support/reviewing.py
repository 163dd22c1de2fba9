"""A real review server on loopback, and a teacher who uses it without a browser."""

import threading
from contextlib import contextmanager

import httpx
from lxml import html
from playwright.sync_api import expect

from grader.review.app import ReviewApp
from grader.review.server import Server

PHONE = {"width": 360, "height": 740}


def arrive(page, heading):
    expect(page.locator("main h2")).to_have_text(heading)
    expect(page.locator("#essay")).to_be_focused()


def serving(store):
    review = ReviewApp(store, say=print)
    return running(Server(review, review.close, store.folder, 0))


@contextmanager
def running(server):
    thread = threading.Thread(target=server.run)
    thread.start()
    try:
        yield server.address
    finally:
        server.stop()
        thread.join()


class Teacher:
    def __init__(self, address):
        self.address = httpx.URL(address)
        # Plain HTTP needs no certificates, and loading them is slow.
        self.client = httpx.Client(trust_env=False, verify=False, timeout=120)

    def link(self, path, blind=False, **query):
        query |= {"blind": 1} if blind else {}
        return self.address.copy_with(path=path).copy_merge_params(query)

    def get(self, path, **query):
        return self.client.get(self.link(path, **query), follow_redirects=True)

    def page(self, path, **query):
        return html.fromstring(self.get(path, **query).raise_for_status().text)

    def version(self, essay_id, blind=False):
        return self.page("/essay", id=essay_id, blind=blind).find(".//main").get("data-version")

    def mark(self, essay_id, blind=False, expect=200, **change):
        if "version" not in change:
            change["version"] = self.version(essay_id, blind)
        reply = self.client.post(self.link("/mark", id=essay_id, blind=blind), json=change)
        assert reply.status_code == expect, reply.text
        return reply.json()

    def order(self, **query):
        return [link.text_content().strip() for link in self.page("/list", **query).xpath("//th/a")]


@contextmanager
def reviewing(store):
    with serving(store) as address:
        teacher = Teacher(address)
        with teacher.client:
            yield teacher
