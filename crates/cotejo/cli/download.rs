//! Downloads a page. This is the only code that touches the network.

use std::io::Read;
use std::time::Duration;

use cotejo::model::limits;
use ureq::Agent;
use ureq::http::{HeaderMap, StatusCode};

const ATTEMPTS: u32 = 3;
/// A server that asks for a longer pause is better asked on the next run.
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

pub struct Downloader(Agent);

/// Why an attempt failed, and whether another may do better.
enum Failure {
    Final(String),
    Passing(String, Option<Duration>),
}

impl Downloader {
    /// Proxies come from the environment, as ureq reads them by default.
    pub fn new(timeout: Duration) -> Self {
        let config = Agent::config_builder()
            .timeout_global(Some(timeout))
            .http_status_as_error(false)
            .max_redirects(5);
        Self(
            config
                .user_agent(concat!("cotejo/", env!("CARGO_PKG_VERSION")))
                .build()
                .into(),
        )
    }

    pub fn get(&self, url: &str) -> Result<Vec<u8>, String> {
        let mut attempt = 1;
        loop {
            match self.attempt(url) {
                Ok(bytes) => return Ok(bytes),
                Err(Failure::Final(why)) => return Err(why),
                Err(Failure::Passing(why, Some(pause))) if pause > LONGEST_PAUSE => {
                    return Err(format!(
                        "{why}, and asks for a pause of {} seconds",
                        pause.as_secs()
                    ));
                }
                Err(Failure::Passing(why, _)) if attempt == ATTEMPTS => {
                    return Err(format!("{why}, in {ATTEMPTS} attempts"));
                }
                Err(Failure::Passing(_, pause)) => {
                    std::thread::sleep(pause.unwrap_or(Duration::from_millis(250 << attempt)))
                }
            }
            attempt += 1;
        }
    }

    fn attempt(&self, url: &str) -> Result<Vec<u8>, Failure> {
        let response = self.0.get(url).call().map_err(|error| match error {
            ureq::Error::Io(_) | ureq::Error::Timeout(_) | ureq::Error::ConnectionFailed => {
                Failure::Passing(error.to_string(), None)
            }
            _ => Failure::Final(error.to_string()),
        })?;
        let status = response.status();
        let why = format!("the server answers {status}");
        if status.is_server_error()
            || matches!(
                status,
                StatusCode::TOO_MANY_REQUESTS | StatusCode::REQUEST_TIMEOUT
            )
        {
            return Err(Failure::Passing(why, retry_after(response.headers())));
        }
        if status != StatusCode::OK {
            return Err(Failure::Final(why));
        }
        let mut bytes = Vec::new();
        // The cap is on what comes out of any compression.
        let mut body = response
            .into_body()
            .into_reader()
            .take(limits::FILE_BYTES as u64 + 1);
        body.read_to_end(&mut bytes)
            .map_err(|error| Failure::Passing(error.to_string(), None))?;
        if bytes.len() > limits::FILE_BYTES {
            Err(Failure::Final(format!(
                "the page is past the limit of {} bytes",
                limits::FILE_BYTES
            )))
        } else {
            Ok(bytes)
        }
    }
}

/// The header gives seconds, or a date.
fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = headers.get("retry-after")?.to_str().ok()?.trim();
    let until = || {
        jiff::fmt::rfc2822::DateTimeParser::new()
            .parse_timestamp(text)
            .ok()
    };
    text.parse().ok().map(Duration::from_secs).or_else(|| {
        Some(
            until()?
                .duration_since(jiff::Timestamp::now())
                .try_into()
                .unwrap_or_default(),
        )
    })
}
