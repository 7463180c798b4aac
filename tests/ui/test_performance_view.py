from tests.ui.pressing import words


def test_a_fusion_without_the_words_says_so_and_does_not_come_first(open_app):
    app = open_app().switch_page("pages/performance.py").run()
    first, *_, last = (tab.label for tab in app.tabs)
    assert (first, last) == ("Words", "Fusion of voice and face")
    digest = app.session_state["workspace"].clinic_pack().card.digest
    app.session_state[f"performance-{digest}"] = last
    assert "This is voice and face only" in words(app.run())
    assert "together with words and activity" in words(app)
