//! Signed packets: the sender's number, a payload, and the HMAC-SHA-256 of both.

use hmac_sha256::HMAC;

const TAG_BYTES: usize = 32;

/// The secret that the handshake has given both sides.
pub(super) struct Key(pub Vec<u8>);

impl Key {
    pub fn sign(&self, sender: usize, payload: &[u8]) -> Vec<u8> {
        let mut packet = vec![sender as u8];
        packet.extend(payload);
        packet.extend(HMAC::mac(&packet, &self.0));
        packet
    }

    /// The payload, if `sender` has signed the packet. One's own packet, sent back, is refused.
    pub fn open<'a>(&self, sender: usize, packet: &'a [u8]) -> Option<&'a [u8]> {
        let (signed, tag) = packet.split_last_chunk::<TAG_BYTES>()?;
        let payload = signed.strip_prefix(&[sender as u8])?;
        HMAC::verify(signed, &self.0, tag).then_some(payload)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_very_packet_opens_and_only_for_its_key_and_its_sender() {
        let key = Key(vec![7; 32]);
        let packet = key.sign(1, b"jump");
        assert_eq!(key.open(1, &packet), Some(&b"jump"[..]));
        assert_eq!(key.open(0, &packet), None);
        assert_eq!(Key(vec![8; 32]).open(1, &packet), None);
        for index in 0..packet.len() {
            let mut spoiled = packet.clone();
            spoiled[index] ^= 1;
            assert_eq!(key.open(1, &spoiled).or(key.open(0, &spoiled)), None);
            assert_eq!(key.open(1, &packet[..index]), None);
        }
    }
}
