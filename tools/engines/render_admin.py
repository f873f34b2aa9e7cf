"""Prints the pages of Django's admin as JSON, once for each copy of its templates.

The arguments are the copies: folders laid out like the `django` package.
"""

import datetime
import json
import re
import sys
from pathlib import Path

import django
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core import mail, management
from django.test import Client, override_settings
from django.urls import include, path

APPS = [
    "admin",
    "auth",
    "contenttypes",
    "messages",
    "sessions",
    "sites",
    "staticfiles",
    "flatpages",
]
TEMPLATE_FOLDERS = ["contrib/admin/templates", "contrib/auth/templates", "forms/templates"]
DAY = datetime.datetime(2020, 2, 3, 4, 5, tzinfo=datetime.timezone.utc)

USERS = "/admin/auth/user/"
# A request with data is a POST. None of them changes the database.
REQUESTS: list[tuple[str, dict[str, object] | None]] = [
    ("/admin/", None),
    ("/admin/auth/", None),
    ("/admin/password_change/", {}),
    ("/admin/password_change/done/", None),
    ("/admin/auth/group/add/", {}),
    ("/admin/flatpages/flatpage/", None),
    ("/admin/flatpages/flatpage/add/", None),
    (USERS, None),
    (f"{USERS}?q=cook1&is_staff__exact=0&o=1.-2&_facets=True", None),
    (f"{USERS}?_popup=1&p=2", None),
    (USERS, {"action": "delete_selected", "_selected_action": [1, 2]}),
    (f"{USERS}add/", {"username": "cook1"}),
    (f"{USERS}2/change/", None),
    (f"{USERS}2/change/", {"email": "soup"}),
    (f"{USERS}2/delete/", None),
    (f"{USERS}2/history/", None),
    (f"{USERS}2/password/", None),
    ("/password_reset/", {}),
    ("/password_reset/done/", None),
    ("/reset/no/such-token/", None),
    ("/reset/done/", None),
    ("/admin/logout/", {}),
    ("/admin/login/", {"username": "nobody", "password": "wrong"}),
]

urlpatterns: list[object] = []


def templates(copy: Path) -> list[dict[str, object]]:
    processors = [
        "django.template.context_processors.request",
        "django.contrib.auth.context_processors.auth",
        "django.contrib.messages.context_processors.messages",
    ]
    return [
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "DIRS": [copy / folder for folder in TEMPLATE_FOLDERS],
            "APP_DIRS": True,
            "OPTIONS": {"context_processors": processors},
        }
    ]


def set_up() -> None:
    settings.configure(
        ALLOWED_HOSTS=["testserver"],
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}},
        EMAIL_BACKEND="django.core.mail.backends.locmem.EmailBackend",
        FORM_RENDERER="django.forms.renderers.TemplatesSetting",
        INSTALLED_APPS=["django.forms", *(f"django.contrib.{app}" for app in APPS)],
        MIDDLEWARE=[
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "django.contrib.messages.middleware.MessageMiddleware",
        ],
        PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],
        ROOT_URLCONF=__name__,
        SECRET_KEY="only for this comparison",
        SITE_ID=1,
        STATIC_URL="/static/",
    )
    django.setup()
    management.call_command("migrate", verbosity=0)

    # These can be imported only once the settings are there.
    from django.contrib import admin
    from django.contrib.admin.models import CHANGE, LogEntry
    from django.contrib.auth.models import User

    urlpatterns.extend(
        [path("admin/", admin.site.urls), path("", include("django.contrib.auth.urls"))]
    )
    User.objects.create_superuser("chef", "chef@soup.example", "leek")
    for number in range(12):
        User.objects.create_user(f"cook{number}", date_joined=DAY)
    LogEntry.objects.log_actions(1, User.objects.filter(pk=2), CHANGE, "Changed the soup.")
    admin.site.get_model_admin(User).list_per_page = 10
    admin.site.get_model_admin(User).date_hierarchy = "date_joined"


def with_styles(page: str) -> str:
    """The page with its linked stylesheets written into it, as the browser has no network."""

    def style(link: re.Match[str]) -> str:
        return f"<style>{Path(finders.find(link[1])).read_text(encoding='utf-8')}</style>"

    return re.sub(r"""<link\b[^>]*\bhref=["']?/static/([\w/.]+\.css)[^>]*>""", style, page)


def render() -> dict[str, str]:
    client = Client()
    client.login(username="chef", password="leek")
    pages = {}
    for url, data in REQUESTS:
        response = client.get(url) if data is None else client.post(url, data)
        if response.status_code != 200:
            raise RuntimeError(f"{url} gives status {response.status_code}")
        pages[f"{response.request['REQUEST_METHOD']} {url}"] = with_styles(
            response.content.decode()
        )
    client.post("/password_reset/", {"email": "chef@soup.example"})
    pages["mail"] = "<pre>" + re.sub(r"/reset/\S+", "/reset/TOKEN", mail.outbox[-1].body)
    return pages


def main() -> None:
    set_up()
    for copy in map(Path, sys.argv[1:]):
        if not all((copy / folder).is_dir() for folder in TEMPLATE_FOLDERS):
            raise RuntimeError(f"{copy} lacks Django's templates")
        with override_settings(TEMPLATES=templates(copy)):
            print(json.dumps(render()))


if __name__ == "__main__":
    main()
