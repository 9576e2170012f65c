//! Fast reading of tokens that whitespace separates.

use std::any::type_name;
use std::io;
use std::str::FromStr;

/// A whole input, handed out token by token.
///
/// ```
/// let mut input = contest::Input::new("3\n10 20 30\n".to_owned());
/// let count = input.read();
/// assert_eq!(input.read_vec::<u32>(count), [10, 20, 30]);
/// ```
pub struct Input {
    text: String,
    position: usize,
}

impl Input {
    /// Reads all of stdin, in O(its length) time and memory.
    ///
    /// It waits for the end of the input, so it does not suit interactive problems. It panics unless
    /// the input is UTF-8.
    pub fn stdin() -> Self {
        Self::new(io::read_to_string(io::stdin()).expect("the input is UTF-8"))
    }

    /// Reads from `text`. O(1).
    pub fn new(text: String) -> Self {
        Self { text, position: 0 }
    }

    /// The next token, if there is one. O(the bytes passed over), with no allocation.
    pub fn token(&mut self) -> Option<&str> {
        let bytes = self.text.as_bytes();
        let start = self.position + bytes[self.position..].iter().position(|&byte| byte > b' ')?;
        self.position = start + bytes[start..].iter().take_while(|&&byte| byte > b' ').count();
        Some(&self.text[start..self.position])
    }

    /// Parses the next token, in O(its length). It panics at the caller's line if the input has ended
    /// or the token is no `T`.
    #[track_caller]
    pub fn read<T: FromStr>(&mut self) -> T {
        let token = self.token().expect("the input has ended");
        match token.parse() {
            Ok(value) => value,
            Err(_) => panic!("{:?} is no {}", token, type_name::<T>()),
        }
    }

    /// Calls [`Input::read`] `count` times.
    #[track_caller]
    pub fn read_vec<T: FromStr>(&mut self, count: usize) -> Vec<T> {
        let mut values = Vec::with_capacity(count);
        for _ in 0..count {
            values.push(self.read());
        }
        values
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_short_text_splits_as_the_standard_library_splits_it() {
        let alphabet = ['1', 'é', ' ', '\r', '\n'];
        for code in 0..5_usize.pow(6) {
            let text: String = (0..6).map(|place| alphabet[code / 5_usize.pow(place) % 5]).collect();
            let mut input = Input::new(text.clone());
            for expected in text.split_whitespace() {
                assert_eq!(input.token(), Some(expected));
            }
            assert_eq!(input.token(), None);
        }
    }

    #[test]
    #[should_panic(expected = "\"-1\" is no u8")]
    fn a_token_of_the_wrong_type_is_named() {
        Input::new("-1".to_owned()).read::<u8>();
    }
}
