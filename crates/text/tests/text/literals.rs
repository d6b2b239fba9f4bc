use qhat_text::Format;

use crate::support::{echoed, scripted, sentences, shown, table};

fn assert_shown(cases: &[(&str, &str)], format: Format) {
    table(cases, |input| shown(input, format));
}

fn assert_shown_and_restored(cases: &[(&str, &str)], format: Format) {
    assert_shown(cases, format);
    let unchanged: Vec<_> = cases.iter().map(|(input, _)| (*input, *input)).collect();
    table(&unchanged, |input| echoed(input, format));
}

#[test]
fn arguments_blanks_and_template_code_go_around_the_model() {
    let cases = [
        ("$1 sent it to $2.", "X1 sent it to X2."),
        ("Welcome back, $1!", "Welcome back, X1!"),
        ("It costs $1.", "It costs $1."),
        ("They lost $2 million.", "They lost $2 million."),
        ("Ask __NAME__ or __FIRST_NAME__.", "Ask X1 or X2."),
        ("It is __very__ ___big___.", "It is very big."),
        ("Ask $(name) or ${other} now.", "Ask X1 or X2 now."),
        ("Ask <% a > b. C %> now.", "Ask X1 now."),
        ("Sign ________ and ___ here.", "Sign X1 and X2 here."),
        (
            "It is \u{1B}[1m\u{1B}[31mgone\u{1B}[0m now.",
            "It is gone now.",
        ),
        ("It is \\033[32mready\\033[0m now.", "It is ready now."),
        ("Go home.{br}Then sleep.", "Go home.X1 Then sleep."),
        ("Open report.{ext} now.", "Open X1 now."),
        ("Press <kbd>Enter</kbd> now.", "Press X1 now."),
    ];
    assert_shown_and_restored(&cases, Format::Text);
}

#[test]
fn an_access_key_moves_with_its_word() {
    let script = [
        ("Exit", "Beenden"),
        ("Open file", "Datei öffnen"),
        ("file", "Datei"),
    ];
    let cases = [("E&xit", "&Beenden"), ("Open &file", "&Datei öffnen")];
    table(&cases, |input| scripted(input, Format::Text, &script));
    assert_eq!(shown("Ask R&D now.", Format::Text), "Ask R&D now.");
}

#[test]
fn codes_file_names_and_commands_go_around_the_model() {
    let cases = [
        ("Use the code SUMMER now.", "Use the code X1 now."),
        ("The coupon code is SPRING.", "The coupon code is X1."),
        ("The code is NOT valid.", "The code is not valid."),
        ("The code is WRONG.", "The code is wrong."),
        (
            "Open \"My Documents/annual report.docx\" now.",
            "Open \"X1\" now.",
        ),
        (
            "It says \"do not open a.txt\" here.",
            "It says \"do not open X1\" here.",
        ),
        (
            "Run npm install -g typescript to get it.",
            "Run X1 to get it.",
        ),
        ("Run git pull again.", "Run X1 again."),
        ("They run small shops.", "They run small shops."),
        ("We make cargo ships.", "We make cargo ships."),
    ];
    assert_shown_and_restored(&cases, Format::Text);
}

#[test]
fn templates_in_html_keep_their_bytes_and_their_place() {
    let cases = [
        ("Buy {% if n > 1 %} more.", "Buy X1 more."),
        (
            "Show {{ a && b < 2 }} and <%= c %> here.",
            "Show X1 and X2 here.",
        ),
        (
            "You have <span id=n></span> new messages.",
            "You have X1 new messages.",
        ),
        ("Hello <?= $user->name ?>, come in.", "Hello X1, come in."),
        ("Done.<a id=x></a> Go on.", "Done. | Go on."),
    ];
    assert_shown_and_restored(&cases, Format::Html);
}

#[test]
fn markdown_that_is_no_prose_is_copied() {
    let cases = [
        (
            "See it.\n[rules]: https://example.org \"The rules\"\n",
            "See it.",
        ),
        ("[^1]: A short note.", "A short note."),
        ("---\ntitle: My page\n---\nRead on.", "Read on."),
        ("---\nRead on.\n---\n", "Read on."),
        ("::: warning\nMind the step.\n:::", "Mind the step."),
        ("> [!NOTE]\n> Mind the step.", "Mind the step."),
        (
            "Do this:\n\n    total = price * 2\n    return total\n",
            "Do this",
        ),
        (
            "He said:\n\n    We will come back.\n",
            "He said | We will come back.",
        ),
        (
            "The first line is long enough to look like a wrapped line  \nand this is the second.",
            "The first line is long enough to look like a wrapped line | And this is the second.",
        ),
    ];
    assert_shown_and_restored(&cases, Format::Text);
}

#[test]
fn the_signs_of_a_box_are_layout() {
    let input = "::: tip Good to know\nMind the step.\n:::\n";
    assert_eq!(
        sentences(input, Format::Text),
        ["Good to know", "Mind the step."]
    );
}

#[test]
fn a_wrapped_comment_is_one_sentence() {
    let cases = [
        (
            "// Returns the name of\n// the user.",
            "Returns the name of the user.",
        ),
        (
            "# Returns the name of\n# the user.",
            "Returns the name of the user.",
        ),
        ("# First part\n# Second part", "First part | Second part"),
    ];
    assert_shown(&cases, Format::Text);
}

#[test]
fn names_that_are_spelled_like_words_keep_their_capitals() {
    let cases = [
        ("Hi Mark,", "Hi Mark"),
        ("To: Bill Green", "To: Bill Green"),
        (
            "Plan A Is Better Than Plan B",
            "Plan A is better than plan B",
        ),
        ("How To Plan A Trip", "How to plan a trip"),
        ("IT DEPARTMENT IS CLOSED", "IT department is closed."),
        ("IT IS CLOSED", "It is closed."),
        ("Pay Your Bill", "Pay your bill"),
    ];
    assert_shown(&cases, Format::Text);
}
