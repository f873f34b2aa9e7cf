import pytest

import tureen

TEXT = "Żurek: Ann@Shop.Example, a@2x.png\nftp://f.example/x www.a.example Ann@shop.example"
ANN, SITE = "Ann@shop.example", "http://www.a.example/"


@pytest.mark.parametrize(
    ("options", "values"),
    [
        ({}, [ANN, SITE]),
        ({"kind": "url"}, [SITE]),
        ({"kind": "email", "all": True}, [ANN, ANN]),
        ({"explain": True}, [ANN, None, None, SITE]),
        ({"any_tld": True}, [ANN, "a@2x.png", SITE]),
        ({"schemes": ["ftp"]}, [ANN, "ftp://f.example/x", SITE]),
        ({"schemes": "ftp"}, [ANN, "ftp://f.example/x", SITE]),
    ],
)
def test_extract(options, values):
    finds = tureen.extract(TEXT, **options)
    assert [find.value for find in finds] == values
    assert [TEXT[find.start : find.end] for find in finds] == [find.text for find in finds]
    assert tureen.parse(TEXT).extract(**options) == finds


def test_extract_from_bytes():
    data = TEXT.encode("utf-16le")
    site = tureen.extract(data, encoding="utf-16le")[1]
    assert data[site.start : site.end].decode("utf-16le") == "www.a.example"
    assert (site.line, site.column) == (2, 19)


def test_email_rules():
    address = tureen.parse_email("Ravi(sales)@Example.COM", rule="rfc5322")
    assert (str(address), address.domain) == ("Ravi@example.com", "example.com")
    assert [tureen.is_email("ż@a.example", rule=it) for it in ["html", "rfc6531"]] == [False, True]
    assert not tureen.is_email("\ud800@a.example", rule="rfc6531")
    with pytest.raises(tureen.AddressError) as caught:
        tureen.parse_email("żż..k@example.com", rule="rfc6531")
    assert (caught.value.reason, caught.value.offset) == ("misplaced-dot", 3)
    with pytest.raises(ValueError, match="strict"):
        tureen.is_email("a@b", rule="strict")


@pytest.mark.parametrize(
    "url", [r"https://pay.test\@shop.example/", "HTTP://u@A.example:80/?q#f", "/a", "http://a:x/"]
)
def test_readings_match_the_command(url, json_rows):
    readings, [row] = tureen.inspect_url(url).to_dict(), json_rows("url", "inspect", url)
    for field in ["input", "agree", "rfc3986", "whatwg", "urlsplit"]:
        assert readings[field] == row[field]


def test_readings_with_a_base():
    assert tureen.inspect_url("../b", base="https://a.example/x/y").whatwg.path == "/b"
    with pytest.raises(ValueError, match="base"):
        tureen.inspect_url("b", base="nowhere")


def test_the_allowlist():
    allowed = tureen.Allowlist(["https://*.shop.example"], base="https://www.shop.example/a/")
    assert allowed.check("https://IMG.shop.example:443/1#top") == "https://img.shop.example/1"
    assert allowed.check("../cart") == "https://www.shop.example/cart"
    for url, reason in [("//pay.test", "host"), (r"https://a\@b.shop.example", "backslash")]:
        with pytest.raises(tureen.AddressError) as caught:
            allowed.check(url)
        assert caught.value.reason == reason
    with pytest.raises(ValueError, match="shop"):
        tureen.Allowlist(["https://shop.example/path"])
