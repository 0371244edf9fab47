from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = {
    page: page.read_text("utf-8") for page in sorted((*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")))
}
