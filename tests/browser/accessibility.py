from importlib.resources import files

AXE = (files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8")
RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


def assert_accessible(page):
    page.wait_for_load_state()
    page.evaluate(AXE)
    results = page.evaluate("runOnly => axe.run({runOnly, preload: false})", RULES)
    faults = [
        f"{violation['id']}: {node['html'][:200]}\n{node['failureSummary']}"
        for violation in results["violations"]
        for node in violation["nodes"]
    ]
    assert not faults, f"{page.url}\n" + "\n".join(faults)
