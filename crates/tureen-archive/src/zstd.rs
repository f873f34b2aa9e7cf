//! Zstandard, one frame at a time, for HTTP bodies and for `.warc.zst`.
//!
//! `ruzstd`'s own reader stops at a skippable frame, checks no checksum, and gives nothing of a
//! frame that is cut short.
//!
//! <https://www.rfc-editor.org/rfc/rfc8878>
//! <https://iipc.github.io/warc-specifications/specifications/warc-zstd/>

use std::io::{self, BufRead, Read};

use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, Dictionary, FrameDecoder};

pub const MAGIC: &[u8] = b"\x28\xB5\x2F\xFD";
/// The skippable frame in which a crawl stores the dictionary for the frames that follow.
const DICTIONARY_FRAME: u32 = 0x184D_2A5D;
/// What the format asks every reader to support. Each frame starts with a copy of the dictionary.
const MAX_DICTIONARY: u64 = 8 << 20;
/// An empty last block and room for a checksum, which make the decoder give up what it holds.
const FORCED_END: [u8; 7] = [1, 0, 0, 0, 0, 0, 0];

/// Whether the bytes start with a frame, skippable or not.
pub fn starts_frame(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC) || matches!(bytes, [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..])
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    BeforeFrame,
    InFrame,
    /// The input ended inside the frame, whose whole blocks are still to be handed out.
    Cut,
    AfterFrame,
}

/// Gives the content of one frame, then 0 until [`Frame::start_next`] is called.
pub struct Frame<R> {
    pub input: R,
    decoder: FrameDecoder,
    dictionary: Option<u32>,
    state: State,
}

impl<R: BufRead> Frame<R> {
    pub fn new(input: R) -> Frame<R> {
        Frame { input, decoder: FrameDecoder::new(), dictionary: None, state: State::BeforeFrame }
    }

    pub fn start_next(&mut self) {
        self.state = State::BeforeFrame;
    }

    fn read_header(&mut self) -> io::Result<State> {
        match self.decoder.reset(&mut self.input) {
            Ok(()) => {
                if let Some(id) = self.dictionary {
                    self.decoder.force_dict(id).map_err(io::Error::other)?;
                }
                Ok(State::InFrame)
            }
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                magic_number,
                length,
            })) => {
                self.pass_skippable(magic_number, length.into())?;
                Ok(State::AfterFrame)
            }
            Err(cause) if is_early_end(&cause) => Err(io::ErrorKind::UnexpectedEof.into()),
            Err(cause) => Err(io::Error::other(cause)),
        }
    }

    fn pass_skippable(&mut self, magic: u32, length: u64) -> io::Result<()> {
        let mut content = (&mut self.input).take(length);
        let mut stored = Vec::new();
        if magic == DICTIONARY_FRAME && self.dictionary.is_none() {
            (&mut content).take(MAX_DICTIONARY).read_to_end(&mut stored)?;
        }
        io::copy(&mut content, &mut io::sink())?;
        if content.limit() > 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        // Anyone may skip a frame of this kind, so it is no fault if it holds something else.
        if let Some(dictionary) = dictionary_in(stored) {
            self.dictionary = Some(dictionary.id);
            self.decoder.add_dict(dictionary).map_err(io::Error::other)?;
        }
        Ok(())
    }

    fn read_block(&mut self) -> io::Result<()> {
        match self.decoder.decode_blocks(&mut self.input, BlockDecodingStrategy::UptoBlocks(1)) {
            Err(cause) if is_early_end(&cause) => {
                self.state = State::Cut;
                self.decoder.decode_blocks(&FORCED_END[..], BlockDecodingStrategy::All)
            }
            outcome => outcome,
        }
        .map(drop)
        .map_err(io::Error::other)
    }

    fn check_sum(&self) -> io::Result<()> {
        match self.decoder.get_checksum_from_data() {
            Some(stored) if Some(stored) != self.decoder.get_calculated_checksum() => {
                Err(io::ErrorKind::InvalidData.into())
            }
            _ => Ok(()),
        }
    }
}

impl<R: BufRead> Read for Frame<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.state {
                State::AfterFrame => return Ok(0),
                State::BeforeFrame => self.state = self.read_header()?,
                _ if self.decoder.can_collect() > 0 => return self.decoder.read(buffer),
                State::Cut => return Err(io::ErrorKind::UnexpectedEof.into()),
                State::InFrame if self.decoder.is_finished() => {
                    self.check_sum()?;
                    self.state = State::AfterFrame;
                }
                State::InFrame => self.read_block()?,
            }
        }
    }
}

/// The dictionary may itself be compressed.
fn dictionary_in(mut stored: Vec<u8>) -> Option<Dictionary> {
    if stored.starts_with(MAGIC) {
        let packed = std::mem::take(&mut stored);
        Frame::new(&*packed).take(MAX_DICTIONARY + 1).read_to_end(&mut stored).ok()?;
    }
    Dictionary::decode_dict(&stored).ok().filter(|_| stored.len() as u64 <= MAX_DICTIONARY)
}

fn is_early_end(error: &FrameDecoderError) -> bool {
    let first: &(dyn std::error::Error + 'static) = error;
    let mut causes = std::iter::successors(Some(first), |it| it.source());
    causes.any(|cause| {
        cause
            .downcast_ref::<io::Error>()
            .is_some_and(|it| it.kind() == io::ErrorKind::UnexpectedEof)
    })
}
