"""From a server with no credentials to a reviewed pull request, in a real browser."""

import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.chromium import OFFLINE
from tests.support.polling import wait_for
from tests.support.records import healthy_install
from tests.support.server import Server

PATIENCE_MS = 60_000


@pytest.fixture
def page():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("Chromium is not installed (on Debian: apt-get install chromium)")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        page = browser.new_page(viewport={"width": 900, "height": 800})
        page.set_default_timeout(PATIENCE_MS)
        expect.set_options(timeout=PATIENCE_MS)
        yield page
        browser.close()


def test_an_operator_registers_installs_and_gets_a_review(page, github, tmp_path):
    with Server(tmp_path, github.environment(credentials=False)) as server:
        link = wait_for(lambda: re.search(r"http://\S+/setup\?token=[\w-]+", server.log))[0]

        page.goto(link)
        page.get_by_label("Public URL").fill("steward.example.com")
        page.get_by_label("Organisation").fill("acme")
        page.screenshot(path=tmp_path / "1-address.png", full_page=True)
        page.get_by_role("button", name="Continue").click()

        expect(page.get_by_role("row", name="contents")).to_contain_text("read")
        page.screenshot(path=tmp_path / "2-permissions.png", full_page=True)
        page.get_by_role("button", name="Create the App on GitHub").click()
        page.get_by_label("GitHub App name").fill("Acme Steward")
        page.get_by_role("button", name="Create GitHub App for acme").click()

        expect(page.get_by_role("heading", level=1)).to_have_text("Acme Steward is registered")
        page.screenshot(path=tmp_path / "3-install.png", full_page=True)
        with page.expect_popup() as opened:
            page.get_by_role("link", name="Install the App").click()
        expect(opened.value.get_by_role("heading")).to_have_text("Install Acme Steward")
        assert opened.value.goto(link).status == 404
        webhook = page.frame_locator("iframe").get_by_role("status")
        expect(webhook).to_contain_text("Waiting")

        assert github.app.hook_url == "https://steward.example.com/webhook"
        github.app.hook_url = server.hook_url  # as a tunnel would
        pull = github.create_repository("acme/tides", healthy_install()).open_pull({"a": "1\n"})
        assert all(200 <= status < 300 for status in github.deliver())
        expect(webhook).to_contain_text("A webhook has arrived")
        page.screenshot(path=tmp_path / "4-webhook.png", full_page=True)
        github.wait_for(lambda: pull.conclusions == {"doctor": "success", "index": "success"})

        assert github.app.webhook_secret not in server.log
        assert server.restart().get("/setup").status_code == 404
