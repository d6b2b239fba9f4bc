use qhat_text::Format;

use crate::support::{echoed, english_to, scripted, sentences, shown, table, translate};

fn shouted(input: &str) -> String {
    translate(input, Format::Html, &english_to("de"), str::to_uppercase).text
}

#[test]
fn blocks_and_neighbouring_controls_end_sentences() {
    let cases = [
        (
            "<h1>Our shop</h1><p>We sell\n   tea<br>and more",
            "Our shop | We sell tea. | and more",
        ),
        (
            "<a>Home</a> <a>About us</a> | <button>Log in</button>",
            "Home | About us | Log in",
        ),
        ("<span>Price</span><span>Total</span>", "Price | Total"),
        (
            "It is un<i>believ</i>able<!-- really -->. <b>Yes.</b>",
            "It is unbelievable. | Yes.",
        ),
    ];
    table(&cases, |input| shown(input, Format::Html));
}

#[test]
fn a_sentence_takes_in_the_tags_that_it_needs_and_no_others() {
    let input = "<p><i><b>Tea</b> is <a>here</a></i></p>";
    assert_eq!(
        sentences(input, Format::Html),
        ["<b>Tea</b> is <a>here</a>"]
    );
}

#[test]
fn code_and_untranslatable_elements_are_left_alone() {
    let cases = [
        (
            "<pre>a b\n c d</pre>Use <code>my <b>tool</b></code> now",
            "<pre>a b\n c d</pre>USE <code>my <b>tool</b></code> NOW",
        ),
        (
            "<script>if (a<b) go('<p>hi there')</script><style>p{}</style>ok then",
            "<script>if (a<b) go('<p>hi there')</script><style>p{}</style>OK THEN",
        ),
        (
            "<p translate=NO title='a tip'>one<p>two",
            "<p translate=NO title='a tip'>one<p>TWO",
        ),
        (
            "<li class='x notranslate'>one<li>two",
            "<li class='x notranslate'>one<li>TWO",
        ),
        (
            "<div translate=no>one <i translate=yes>two</i> three</div>",
            "<div translate=no>one <i translate=yes>TWO</i> three</div>",
        ),
        (
            "<p><code>one</p><p>two</code> three",
            "<p><code>one</p><p>two</code> THREE",
        ),
        (
            "<svg><title>one</title><path/></svg> two",
            "<svg><title>one</title><path/></svg> TWO",
        ),
        ("It is 10<sup>6</sup> tons", "IT IS 10<sup>6</sup> TONS"),
    ];
    table(&cases, shouted);
}

#[test]
fn four_attributes_are_translated_wherever_their_tag_is() {
    let cases = [
        (
            "<img src=\"cat.png\" alt=\"my cat\" id='my cat'>",
            "<img src=\"cat.png\" alt=\"MY CAT\" id='my cat'>",
        ),
        (
            "<textarea placeholder=name>as typed</textarea>",
            "<textarea placeholder=\"NAME\">as typed</textarea>",
        ),
        (
            "go <a aria-label = 'the way'>home <img title=\"a house\"></a> now",
            "GO <a aria-label = 'THE WAY'>HOME <img title=\"A HOUSE\"></a> NOW",
        ),
    ];
    table(&cases, shouted);
}

#[test]
fn entities_keep_their_spelling() {
    let cases = [
        "Tom &amp; Jerry paid 5&nbsp;&euro; &mdash; so &#34;cheap&#x201D; &copy; now",
        "Never type &lt;b&gt; or caf&eacute; here",
    ];
    table(&cases.map(|input| (input, input)), |input| {
        echoed(input, Format::Html)
    });
}

#[test]
fn neither_the_source_nor_the_model_can_write_markup() {
    let script = [("Good day", "<img src=x> & \"Tag\" 'da'")];
    let cases = [
        (
            "<p>Good day</p>",
            "<p>&lt;img src=x&gt; &amp; \"Tag\" 'da'</p>",
        ),
        (
            "<p title=\"Good day\">",
            "<p title=\"&lt;img src=x&gt; &amp; &quot;Tag&quot; 'da'\">",
        ),
        (
            "<p title='Good day'>",
            "<p title='&lt;img src=x&gt; &amp; \"Tag\" &#39;da&#39;'>",
        ),
    ];
    table(&cases, |input| scripted(input, Format::Html, &script));
    assert_eq!(shouted("when a < b holds"), "WHEN a &lt; b HOLDS");
}

#[test]
fn broken_markup_is_copied_in_its_order() {
    let cases = [
        (
            "<b>one <i>two</b> three</i> four",
            "<b>ONE <i>TWO</b> THREE</i> FOUR",
        ),
        ("one</u> two <b>three", "ONE</u> TWO <b>THREE"),
        (
            "Read <a>this. Then that</a> too.",
            "READ <a>THIS. THEN THAT</a> TOO.",
        ),
        ("one two <a href=\"cut off", "ONE TWO <a href=\"cut off"),
        ("one two <!-- never closed", "ONE TWO <!-- never closed"),
    ];
    table(&cases, shouted);
}
