//! The protocol's three kinds of message, and their framing.

use std::io::{self, BufRead, Write};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub(super) enum Message {
    Request(Request),
    Response(Response),
    Notification(Notification),
}
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct RequestId(Value);
pub(super) struct Request {
    pub(super) id: RequestId,
    pub(super) method: String,
    pub(super) params: Value,
}
pub(super) struct Response {
    pub(super) id: RequestId,
    pub(super) response_result: Result<Value, Value>,
}
pub(super) struct Notification {
    pub(super) method: String,
    pub(super) params: Value,
}
#[derive(Clone, Copy)]
pub(super) enum ErrorCode {
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
    ServerNotInitialized = -32002,
    RequestFailed = -32803,
}
impl From<i32> for RequestId {
    fn from(id: i32) -> Self {
        Self(id.into())
    }
}
impl From<Request> for Message {
    fn from(own: Request) -> Self {
        Self::Request(own)
    }
}
impl From<Response> for Message {
    fn from(own: Response) -> Self {
        Self::Response(own)
    }
}
impl From<Notification> for Message {
    fn from(own: Notification) -> Self {
        Self::Notification(own)
    }
}
impl Request {
    pub(super) fn new(id: RequestId, method: String, params: Value) -> Self {
        Self { id, method, params }
    }
}
impl Notification {
    pub(super) fn new(method: String, params: Value) -> Self {
        Self { method, params }
    }
}
impl Response {
    pub(super) fn new_ok(id: RequestId, value: Value) -> Self {
        Self { id, response_result: Ok(value) }
    }
    pub(super) fn new_err(id: RequestId, code: i32, message: String) -> Self {
        Self { id, response_result: Err(json!({"code": code, "message": message})) }
    }
}
impl Message {
    pub(super) fn read(input: &mut impl BufRead) -> io::Result<Option<Self>> {
        let (mut line, mut length) = (String::new(), 0);
        while line != "\r\n" {
            line.clear();
            if input.read_line(&mut line)? == 0 {
                return Ok(None);
            }
            if !line.ends_with("\r\n") {
                return Err(io::ErrorKind::InvalidData.into());
            }
            length = line
                .strip_prefix("Content-Length:")
                .and_then(|length| length.trim().parse().ok())
                .unwrap_or(length);
        }
        let mut body = vec![0; length];
        input.read_exact(&mut body)?;
        let body: Value = serde_json::from_slice(&body)?;
        let (id, params) = (RequestId(body["id"].clone()), body["params"].clone());
        Ok(Some(match body["method"].as_str().map(str::to_owned) {
            Some(method) if id.0.is_null() => Notification { method, params }.into(),
            Some(method) => Request { id, method, params }.into(),
            None => Response::new_ok(id, body["result"].clone()).into(),
        }))
    }
    pub(super) fn write(self, output: &mut impl Write) -> io::Result<()> {
        let mut body = match self {
            Self::Request(Request { id, method, params }) => {
                json!({"id": id, "method": method, "params": params})
            }
            Self::Notification(Notification { method, params }) => {
                json!({"method": method, "params": params})
            }
            Self::Response(Response { id, response_result: Ok(result) }) => {
                json!({"id": id, "result": result})
            }
            Self::Response(Response { id, response_result: Err(error) }) => json!({"id": id, "error": error}),
        };
        body["jsonrpc"] = "2.0".into();
        let body = body.to_string();
        write!(output, "Content-Length: {}\r\n\r\n{body}", body.len()).and_then(|()| output.flush())
    }
}
