import json
import pickle

import pytest

import tureen

PAGE = """<html lang=fr><title>Soupe à l'oignon | La Cuisine</title>
<meta name=author content="Auguste Escoffier"><meta property=og:image content=oignon.png>
<script type=application/ld+json>{"@type": "Recipe", "yield": 4, "ok": [true, null, 1.5],}</script>
<script type=application/ld+json>{oops}</script>
<nav><a href=/>Accueil</a> <a href=/soupes>Soupes</a></nav>
<article><p>Faites fondre les oignons dans le beurre à feu doux, puis ajoutez le bouillon chaud.
<p class=tip>Laissez mijoter vingt minutes, et assaisonnez bien avant de servir à table.</article>
<footer>© La Cuisine</footer>"""


def test_main_content_is_text_html_and_nodes():
    main = tureen.parse(PAGE).main()
    assert main.text.startswith("Faites") and main.text.endswith("à table.")
    assert str(main) == main.text
    assert main.html.strip().startswith("<article>") and "Accueil" not in main.html
    assert [PAGE[slice(*node.span)][:9] for node in main.nodes] == ["<article>"]


def test_main_content_of_a_node_without_some_elements():
    document = tureen.parse(PAGE)
    assert document.select_one("article").main(without=".tip").text.endswith("chaud.")
    with pytest.raises(tureen.SelectorError):
        document.main(without="[")


def test_metadata_has_values_and_their_places():
    found = tureen.parse(PAGE, url="https://cuisine.example/soupes/").metadata
    assert (found.title, found.authors) == ("Soupe à l'oignon", ["Auguste Escoffier"])
    assert (found.date, found.language) == (None, "fr")
    assert found.image == "https://cuisine.example/soupes/oignon.png"
    place = found.sources["authors"][0]
    assert PAGE[place["start"] : place["end"]] == "Auguste Escoffier"
    assert found.of_type("Recipe") == [{"@type": "Recipe", "yield": 4, "ok": [True, None, 1.5]}]
    assert found.of_type("Product") == []
    assert [it["line"] for it in found.unread] == [4]


def test_a_node_has_the_metadata_of_its_document():
    document = tureen.parse(PAGE)
    assert document.select_one("p").metadata.to_dict() == document.metadata.to_dict()


def test_results_can_be_stored():
    document = tureen.parse(PAGE)
    main, found = pickle.loads(pickle.dumps((document.main(without=".tip"), document.metadata)))
    assert main.text == document.main(without=".tip").text
    assert found.to_dict() == json.loads(json.dumps(document.metadata.to_dict()))
