//! Names the call that went wrong in a LeetCode design problem.

use std::io;

use super::core::notation::{Value, parse};
use super::core::rules::{Mode, Rules};
use super::core::values::equal;
use crate::base::Data;

/// Larger texts are not read again for the sake of a name.
const LARGEST: u64 = 16 << 20;

/// The values in `data`, from its first list on, since an input may start with a label.
fn values(data: &dyn Data) -> io::Result<Vec<Value>> {
    let bytes = data.slice(0, data.size()?.min(LARGEST) as usize)?;
    Ok(memchr::memchr(b'[', &bytes).and_then(|start| parse(&bytes[start..]).ok()).unwrap_or_default())
}

/// As in ``call 5, `get(2)`: expected -1, got 2``, if `input` is a list of calls. The constructor is call 0.
pub(crate) fn failing_call(
    input: &dyn Data,
    output: &dyn Data,
    answer: &dyn Data,
    rules: Rules,
) -> io::Result<Option<String>> {
    if rules.mode != Mode::Values {
        return Ok(None);
    }
    Ok(describe(&values(input)?, &values(output)?, &values(answer)?, rules))
}

fn describe(input: &[Value], output: &[Value], answer: &[Value], rules: Rules) -> Option<String> {
    let ([Value::List(names), Value::List(arguments)], [Value::List(got)], [Value::List(expected)]) =
        (input, output, answer)
    else {
        return None;
    };
    if expected.first() != Some(&Value::Null)
        || [arguments, got, expected].iter().any(|all| all.len() != names.len())
    {
        return None;
    }
    let index = got.iter().zip(expected).position(|(got, expected)| !equal(got, expected, rules))?;
    let (Value::Text(name), Value::List(_)) = (&names[index], &arguments[index]) else { return None };
    let (name, arguments) = (Value::Text(name.clone()).brief(), arguments[index].brief());
    let arguments = arguments.strip_suffix(']').unwrap_or(&arguments).strip_prefix('[')?;
    let difference = super::values::first_difference(&got[index], &expected[index], rules);
    Some(format!("call {index}, `{}({arguments})`: {difference}", name.trim_matches('"')))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_list_of_calls_has_a_failing_call() {
        let call = |input: &str, output: &str, answer: &str| {
            let rules = Rules { mode: Mode::Values, ..Rules::default() };
            failing_call(&input.as_bytes(), &output.as_bytes(), &answer.as_bytes(), rules).unwrap()
        };
        let input = "Input\n[\"Cache\",\"put\",\"get\"]\n[[2],[1,\"a\"],[1]]";
        assert_eq!(
            call(input, "[null,null,2]", "[null,null,-1]").unwrap(),
            "call 2, `get(1)`: expected -1, got 2"
        );
        assert_eq!(
            call(input, "[null,[1,3],2]", "[null,[1,2],2]").unwrap(),
            "call 1, `put(1,\"a\")`: element [1]: expected 2, got 3"
        );
        assert_eq!(call(input, "[1,2,3]", "[1,2,4]"), None);
    }
}
