//! A binary replay without its checksums and compression, so that an edit to it gets past them.
//! This follows `docs/replay-format.md`, and shares no code with the reader.

/// Stands between the parts: the actions' names, the header, and the content of each later piece.
pub const BREAK: &[u8] = b"\n<break>\n";
const PREAMBLE: &[u8] = b"\x89RPL\r\n\x1a\n\x01\0\0\0";

pub fn parts(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    let ends = memchr::memmem::find_iter(bytes, BREAK).chain([bytes.len()]);
    ends.map(move |end| &bytes[std::mem::replace(&mut start, end + BREAK.len())..end])
}

/// The parts of a whole file, with a mark and a rewind in place of its end.
pub fn opened(file: &[u8]) -> Vec<u8> {
    let (mut rest, mut parts) = (&file[PREAMBLE.len() + 4..], Vec::new());
    while let Some((length, _)) = rest.split_first_chunk() {
        let (body, after) = rest[8..].split_at(u32::from_le_bytes(*length) as usize);
        let is_stored = body[0] == 0;
        parts.push(if is_stored {
            body[1..].to_vec()
        } else {
            miniz_oxide::inflate::decompress_to_vec(&body[1..]).unwrap()
        });
        rest = &after[4..];
    }
    parts.pop();
    let setup = parts.remove(0);
    let (actions, header) = setup[2..].split_at(setup[1].into());
    assert_eq!(header[0], 251, "the header's length takes two bytes");
    [
        vec![actions.to_vec(), header[3..].to_vec()],
        parts,
        vec![b"\x02\x06slowed".to_vec(), vec![3, 200]],
    ]
    .concat()
    .join(BREAK)
}

pub fn sealed(opened: &[u8], total_ticks: Option<u32>) -> Vec<u8> {
    let number = |number: u32| [&[252][..], &number.to_le_bytes()].concat();
    let mut parts = Vec::from_iter(parts(opened)).into_iter();
    let mut string = || {
        parts
            .next()
            .map_or(vec![0], |text| [&number(text.len() as u32), text].concat())
    };
    let setup = [vec![0], string(), string()].concat();
    let end = total_ticks.map(|ticks| [vec![4], number(ticks)].concat());

    let (mut file, mut bodies) = (
        [PREAMBLE, &crc32fast::hash(PREAMBLE).to_le_bytes()].concat(),
        crc32fast::Hasher::new(),
    );
    for content in [setup.as_slice()]
        .into_iter()
        .chain(parts)
        .chain(end.as_deref())
    {
        let (length, body) = (
            (content.len() as u32 + 1).to_le_bytes(),
            [&[0], content].concat(),
        );
        bodies.update(&body);
        file.extend(
            [
                &length[..],
                &crc32fast::hash(&length).to_le_bytes(),
                &body,
                &bodies.clone().finalize().to_le_bytes(),
            ]
            .concat(),
        );
    }
    file
}
