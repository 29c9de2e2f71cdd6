from playwright.sync_api import expect

import e2v_core as e2v


def verdict(corpus, word):
    changes = e2v.train_drift(corpus).changes()
    score = changes.set_index("word")["score"][word]
    finding = "more" if score > changes.attrs["level"] else "no more"
    return f"“{word}” changed {finding} than chance would: its score is {score:.1f}"


def follow_to_passages(visitor, corpus, word, source):
    visitor.picture("similarity")
    visitor.pick("Word", word).sees(verdict(corpus, word))
    assert len(visitor.picture("similarity").evaluate("box => box.view.plot.data")) >= 4
    visitor.picture("frequency").locator(".bars .point").first.click(force=True)
    expect(visitor.page.locator(".e2v-passages cite").first).to_contain_text(source)
    expect(visitor.page.locator(".e2v-passages mark").first).to_have_text(word, ignore_case=True)


def test_following_a_word_through_the_addresses(visitor):
    follow_to_passages(visitor.open("drift"), e2v.state_of_the_union(), "power", "Washington")
    visitor.press("One pair").picture("pair")
    assert visitor.press("Path").overlapping_labels("journey") == []
    visitor.control("Play").click()
    visitor.sees("power, 1802")
    visitor.control("Pause").click()
    visitor.settle().press("Across time").sees("At that place in").press("Most changed")
    visitor.picture("changed-most").locator(".bars .point").first.click(force=True)
    visitor.sees("changed more than chance would")


def test_a_word_that_is_not_listed_can_be_typed(visitor):
    def type_in(label, word):
        box = visitor.page.get_by_role("combobox", name=label)
        box.fill(word)
        visitor.page.get_by_role("option", name=f"Add: {word}").wait_for()
        box.press("Enter")
        return visitor.settle()

    def legend():
        return visitor.picture("similarity").locator(".legendtext")

    visitor.open("drift").picture("similarity")
    type_in("Word", "Harvest").sees("“harvest” changed")
    type_in("Compare with", "art")
    expect(legend().last).to_have_text("art")
    compared = legend().all_text_contents()
    type_in("Compare with", "railrod").sees("There is no word “railrod”. Did you mean “railroad”")
    visitor.page.reload()
    expect(legend()).to_have_text(compared)

    visitor.press("One pair")
    type_in("Beside the word", "wheat")
    type_in("Beside the word", "wheet").sees("There is no word “wheet”")
    expect(visitor.page.get_by_role("combobox", name="Beside the word")).to_have_value("wheat")


def test_following_a_word_through_an_uploaded_zip(visitor, real_data):
    file = real_data / "dated-texts/inaugural.zip"
    visitor.open("drift").pick("Texts", "Your own texts").upload(file).sees("inaugural/README")
    follow_to_passages(visitor, e2v.read_corpus(file), "government", "Washington")
    visitor.press("Methods").sees("Best at predicting")
