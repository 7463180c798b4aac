"""Use a page in AppTest."""


def click(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception


def words(app):
    return " ".join(element.proto.body for element in app.main.get("html"))
