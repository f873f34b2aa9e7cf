# The language is Python because pre-commit's support for Rust cannot install from a workspace.
# Installing builds the package, which needs Rust.
- id: tureen-check
  name: tureen check
  description: Report broken markup in pages and templates.
  entry: tureen check --force-exclude
  language: python
  files: &pages (?i)\.(html?|xhtml|hbs|handlebars|gohtml|phtml|html\.(erb|j2|jinja2?|twig))$
  # tureen uses every core by itself.
  require_serial: true
  # Formatting would take away the indentation that shows where a lost end tag belongs.
  fail_fast: true
- id: tureen-fmt
  name: tureen fmt
  description: Format pages and templates in place.
  entry: tureen fmt --write --force-exclude
  language: python
  files: *pages
  require_serial: true
- id: tureen-fmt-check
  name: tureen fmt --check
  description: List the pages and templates that are not formatted.
  entry: tureen fmt --check --force-exclude
  language: python
  files: *pages
  require_serial: true
