//! The language server's messages on a pipe. The benchmark has this file too.

use std::io::{BufRead, Write};

use serde_json::Value;

pub(super) fn write_message(pipe: &mut impl Write, mut message: Value) {
    message["jsonrpc"] = "2.0".into();
    let body = message.to_string();
    pipe.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes()).unwrap();
}

pub(super) fn read_message(pipe: &mut impl BufRead) -> Option<Value> {
    let mut head = String::new();
    while !head.ends_with("\r\n\r\n") {
        pipe.read_line(&mut head).ok().filter(|&length| length > 0)?;
    }
    let mut body = vec![0; head.trim().strip_prefix("Content-Length: ").unwrap().parse().unwrap()];
    pipe.read_exact(&mut body).unwrap();
    Some(serde_json::from_slice(&body).unwrap())
}
