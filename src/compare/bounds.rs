//! The bounds of a tolerance, as people type them.

/// A finite number from 0 up.
pub(crate) fn any_bound(text: &str) -> Result<f64, String> {
    let bound = text.trim().parse().ok().filter(|bound| (0.0..f64::INFINITY).contains(bound));
    bound.ok_or_else(|| format!("`{text}` is not a tolerance; write a number from 0 up, like 1e-6"))
}

/// The error that `bound` most likely was meant to be: `1e6` and `6` both stand for `1e-6`.
pub(crate) fn likely_meant(bound: f64) -> String {
    let digits = if bound.log10().fract() == 0.0 { bound.log10() } else { bound };
    format!("1e-{}", if (1.0..=18.0).contains(&digits) && digits.fract() == 0.0 { digits } else { 6.0 })
}

/// A bound on the relative error. From 1 up, it would let 0 pass for any number.
pub(crate) fn relative_bound(text: &str) -> Result<f64, String> {
    match any_bound(text)? {
        bound @ ..1.0 => Ok(bound),
        bound => Err(format!(
            "a tolerance of {} would pass almost any number; did you mean {}? A wide error that is not relative is `absolute_tolerance`",
            text.trim(),
            likely_meant(bound)
        )),
    }
}

/// A bound on the absolute error. It may be wide, but `1e6` is a slip: whoever means that writes a whole number.
pub(crate) fn absolute_bound(bound: f64, is_written_whole: bool) -> Result<f64, String> {
    let short = format!("{bound:e}");
    if bound < 10.0 || is_written_whole || short.contains('.') {
        return Ok(bound);
    }
    let meant = short.replace('e', "e-");
    Err(format!("{short} is a very wide tolerance; did you mean {meant}? If not, write it as {bound}"))
}
