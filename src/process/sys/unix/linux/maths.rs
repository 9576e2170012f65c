//! The only three functions that this program would load C's maths library for.
//!
//! Each shared library slows the start of `judge` and of each launcher, and every fork of a launcher.

#[unsafe(no_mangle)]
extern "C" fn pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}

#[unsafe(no_mangle)]
extern "C" fn log(value: f64) -> f64 {
    libm::log(value)
}

#[unsafe(no_mangle)]
extern "C" fn log10(value: f64) -> f64 {
    libm::log10(value)
}

#[cfg(test)]
mod tests {
    /// Tolerances and decimal places are told by it.
    #[test]
    fn a_power_of_ten_has_a_whole_logarithm() {
        for power in -30..=30 {
            assert_eq!(super::log10(format!("1e{power}").parse().unwrap()), f64::from(power));
        }
    }
}
