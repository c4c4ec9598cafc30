//! Servers on loopback that give prepared responses.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};

use crate::project::checkout;

/// A response with this status, and any headers after it.
pub fn response(head: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    let body = body.as_ref();
    let length = body.len();
    let head = format!("HTTP/1.1 {head}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n");
    [head.as_bytes(), body].concat()
}

pub fn ok(body: impl AsRef<[u8]>) -> Vec<u8> {
    response("200 OK", body)
}

/// A response that ends where the connection does.
pub fn unframed(body: &str) -> Vec<u8> {
    format!("HTTP/1.0 200 OK\r\n\r\n{body}").into_bytes()
}

pub struct Server {
    pub address: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Server {
    /// Gives the responses in turn.
    pub fn start(responses: Vec<Vec<u8>>) -> Self {
        Self::serve("http", responses, |stream| stream)
    }

    /// Has a certificate for 127.0.0.1, from an authority that was made for these tests.
    pub fn start_tls(response: Vec<u8>) -> Self {
        let pem = checkout("tests/fixtures/keep/tls/loopback.pem");
        let certificate = CertificateDer::from_pem_file(&pem).unwrap();
        let key = PrivateKeyDer::from_pem_file(&pem).unwrap();
        #[expect(deprecated, reason = "it is the provider that the program has")]
        let provider = rustls::crypto::ring::default_provider();
        let config = ServerConfig::builder_with_provider(provider.into());
        let config = config
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth();
        let config = Arc::new(config.with_single_cert(vec![certificate], key).unwrap());

        Self::serve("https", vec![response], move |stream| {
            StreamOwned::new(ServerConnection::new(config.clone()).unwrap(), stream)
        })
    }

    /// Acts as a SOCKS5 proxy, and then answers in the place of the server behind it.
    pub fn start_socks(response: Vec<u8>) -> Self {
        Self::serve("socks5", vec![response], |mut stream| {
            let mut greeting = [0; 3];
            stream.read_exact(&mut greeting).unwrap();
            stream.write_all(&[5, 0]).unwrap();

            let mut connect = [0; 10];
            stream.read_exact(&mut connect).unwrap();
            stream.write_all(&[5, 0, 0, 1, 127, 0, 0, 1, 0, 0]).unwrap();
            stream
        })
    }

    /// The first line of each request so far.
    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }

    fn serve<S: Read + Write>(
        scheme: &str,
        responses: Vec<Vec<u8>>,
        open: impl Fn(TcpStream) -> S + Send + 'static,
    ) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self {
            address: format!("{scheme}://{}", listener.local_addr().unwrap()),
            requests: Arc::default(),
        };

        let requests = server.requests.clone();
        std::thread::spawn(move || {
            // A client that refuses the certificate sends no request.
            let asked = listener.incoming().filter_map(|stream| {
                let mut stream = open(stream.unwrap());
                Some((request_line(&mut stream)?, stream))
            });
            for (response, (line, mut stream)) in responses.into_iter().zip(asked) {
                requests.lock().unwrap().push(line);
                // A client that has seen enough hangs up.
                _ = stream.write_all(&response).and_then(|()| stream.flush());
            }
        });
        server
    }
}

/// Reads the head of a request, and gives its first line.
fn request_line(stream: impl Read) -> Option<String> {
    let lines = BufReader::new(stream).lines().map_while(Result::ok);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    head.into_iter().next()
}
