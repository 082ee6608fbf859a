use std::collections::BTreeMap;

use super::*;

static API: Api = Api {
    handlers: &[
        Handler { name: "on_start", fields: &[] },
        Handler { name: "on_kill", fields: &["seat", "by"] },
    ],
    functions: &[Function { name: "say", parameters: &[("text", is_text)] }],
};

fn is_text(value: &Value) -> Result<(), String> {
    matches!(value, Value::Text(_)).then_some(()).ok_or(format!("must be text, not {value}"))
}

#[derive(Debug, Default)]
struct Notebook {
    said: Vec<String>,
    state: BTreeMap<String, Value>,
}

impl Host for Notebook {
    fn call(&mut self, _: usize, arguments: &[Value]) -> Result<Value, String> {
        let [Value::Text(text)] = arguments else { return Err("not text".into()) };
        self.said.push(text.clone());
        Ok(Value::Nothing)
    }

    fn get(&mut self, key: &str) -> Value {
        self.state.get(key).cloned().unwrap_or_default()
    }

    fn set(&mut self, key: &str, value: Value) -> Result<(), String> {
        (key != "full")
            .then(|| _ = self.state.insert(key.to_owned(), value))
            .ok_or("no room".into())
    }
}

/// On a stack as small as a browser's.
fn run(source: &str) -> Result<Notebook, ScriptError> {
    let source = source.to_owned();
    let play = move || Program::compile(&source, &API)?.run("on_start", None, Notebook::default());
    std::thread::Builder::new().stack_size(1 << 20).spawn(play).unwrap().join().unwrap()
}

#[track_caller]
fn assert_fails(source: &str, line: u16, words: &str) {
    let error = run(source).expect_err(source);
    assert!(error.message.contains(words), "{error}\n{source:.200}");
    assert_eq!(error.line, Some(line), "{error}\n{source:.200}");
}

#[test]
fn every_function_sees_the_constants_and_the_state() {
    let notebook = run(r#"
        const STEP = 2 * 3;
        const NAMES = ["a", "b"];
        fn advance() { let by = STEP; state.count += by; state.seen.push(-state.count); }
        fn on_start() {
            state.count = 1;
            state.seen = [];
            for name in NAMES { advance(); say(`${name}${state.count}`); }
            state.place = #{ x: 1 };
            state.place.x += NAMES.len();
            state.seen[0] = 0;
            say(`${state.missing == ()} ${state.seen} ${state.place.x} ${!("a" in NAMES)} ${0.5 * 3}`);
        }"#);
    assert_eq!(notebook.unwrap().said, ["a7", "b13", "true [0, -13] 3 false 1.5"]);
}

#[test]
fn mistakes_are_found_before_anything_runs() {
    let unreached = |code: &str| format!("fn on_kill(kill) {{\n  if false {{\n {code}\n }}\n}}");
    for (code, words) in [
        ("sya(\"hi\");", "there is no function sya"),
        ("say();", "write say(text)"),
        ("say(3);", "say: text must be text, not 3"),
        ("let x = say(y);", "nothing is called y"),
        ("let x = kill.victim;", "no victim. It has seat, by"),
        ("[].pad(9, 0);", "there is no method pad"),
        ("let x = ;", "Unexpected ';'"),
        ("let x = 1; let y = state.n; let x = 5;", "x exists already"),
    ] {
        assert_fails(&unreached(code), 3, words);
    }
    assert_fails("\nfn on_kil(kill) {}", 2, "on_kil is no event. They are start, kill");
    assert_fails("\nfn on_kill() {}", 2, "write on_kill(event)");
    assert_fails("\nfn say(x) {}", 2, "built in");
    assert_fails("\nlet score = 0;", 2, "Keep what changes in state");
    assert_fails("\nconst X = say(\"a\");", 2, "only a function can call this");
}

#[test]
fn a_newcomers_slips_are_explained() {
    for (code, words) in [
        ("let x = null", "write () for null"),
        ("say('hello')", "double quotes"),
        ("let x = { y: 1 }", "#{"),
        ("say([1, #{ armor: 2 }])", "not [1, #{ armor: 2 }]"),
        ("state.n += 1", "never set"),
        ("state.n.name", "only a record has fields"),
        ("let lives = #{}; lives[3] = 1", "key is text"),
    ] {
        assert_fails(&format!("fn on_start() {{ let y = 1;\n{code};\n}}"), 2, words);
    }
}

#[test]
fn nested_cases_that_multiply_are_refused_at_once() {
    let nest =
        |inner, _| format!("switch 1 {{ 0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15 => {inner} }}");
    let code = (0..8).fold("1".to_owned(), nest);
    assert_fails(&format!("fn on_start() {{\n{code};\n}}"), 2, "too many cases");
}

#[test]
fn nothing_outside_the_api_can_be_reached() {
    for code in [
        "eval(\"1\")",
        "import \"x\" as y",
        "timestamp()",
        "print(1)",
        "sleep(9)",
        "Fn(\"on_start\")",
        "let f = || 1",
        "let f = on_start; f.call()",
        "try { 1 } catch {}",
        "this",
        "2.0 ** 0.5",
    ] {
        let error = run(&format!("fn on_start() {{\n{code};\n}}")).expect_err(code);
        assert_eq!(error.line, Some(2), "{error}");
    }
}

#[test]
fn endless_work_is_stopped_at_its_line() {
    for (code, words) in [
        ("loop {}", "steps"),
        ("for i in 0..9000000000000 {}", "steps"),
        ("on_start()", "call each other"),
        ("let s = \"x\"; loop { s += s; }", "bytes of text"),
        ("let s = \"x\"; loop { s = `${s}${s}`; }", "bytes of text"),
        ("let a = [1]; loop { a += a; }", "items"),
        ("let a = []; loop { a.push(1); }", "items"),
        ("let a = [0]; loop { a = [a]; }", "deep"),
        ("let a = [[0, 0]]; loop { a[0][0] = a; a[0][1] = a; }", "deep"),
        ("let a = #{}; for i in 0..9999 { a[`${i}`] = i; }", "read over"),
        ("let a = []; for i in 0..400 { a.push(i); } loop { let b = a; }", "read over"),
        ("let x = 9223372036854775807; x += 1", "overflow"),
        ("let x = 0; 1 / x", "zero"),
        ("state.full = 1", "no room"),
        ("state.x = 1.0 / 0.0", "can be passed on"),
        ("throw \"my own words\"", "my own words"),
    ] {
        assert_fails(&format!("fn on_start() {{\n{code};\n}}"), 2, words);
        if !code.contains("state") && !code.contains("on_start") {
            assert_fails(&format!("const X = {{\n{code};\n}};"), 2, words);
        }
    }
}

#[test]
fn a_source_that_is_too_long_or_too_deep_is_refused_at_its_line() {
    assert_fails(&"// 7 b\n".repeat(9999), 2341, "at most 16384 bytes");
    for (open, close) in [
        ("(", ")"),
        ("[", "]"),
        ("{", "}"),
        ("- ", ""),
        ("!", ""),
        ("1+", ""),
        ("", ".a"),
        ("", "[0]"),
        ("#{a:", "}"),
        ("`${", "}`"),
        ("if x {} else ", ""),
        ("say(", ")"),
        ("", ".len()"),
    ] {
        let (open, close) = (open.repeat(1100), close.repeat(1100));
        assert_fails(
            &format!("fn on_start() {{ let x = 1;\n{open}x{close} }}"),
            2,
            "nested too deeply",
        );
    }
    let functions = String::from_iter((0..99).map(|number| format!("fn f{number}() {{}}\n")));
    assert_fails(&functions, 65, "at most 64 functions");
}

#[test]
fn the_deepest_nesting_in_the_deepest_calls_fits_on_a_small_stack() {
    let nested = |depth: usize| {
        format!(
            "fn f() {{ {}f(){} }} fn on_start() {{ f() }}",
            "[".repeat(depth),
            "]".repeat(depth)
        )
    };
    let deepest = (1..).take_while(|&depth| Program::compile(&nested(depth), &API).is_ok()).last();
    assert_fails(&nested(deepest.unwrap()), 1, "call each other");
}
