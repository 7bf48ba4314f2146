//! Grey PNG heightmaps.

use std::io::{BufRead, Seek};

use glam::uvec2;

use super::declared::Declared;
use super::fault::{Fault, size_of_grid};
use super::raster::Raster;

pub(super) fn read(file: impl BufRead + Seek, warnings: &mut Vec<String>) -> Result<Raster, Fault> {
    let mut decoder = png::Decoder::new(file);
    decoder.set_transformations(png::Transformations::EXPAND);
    let header = decoder.read_header_info()?;
    let size = size_of_grid(header.width.into(), header.height.into())?;
    let mut reader = decoder.read_info()?;
    let mut bytes = vec![0; reader.output_buffer_size().ok_or("is too large for this machine")?];
    let frame = reader.next_frame(&mut bytes)?;
    if uvec2(frame.width, frame.height) != size {
        return Err("is an animation, not a heightmap".into());
    }
    let (channels, width) = (frame.color_type.samples(), frame.bit_depth as usize / 8);
    if width == 1 {
        warnings.push("has only 8 bits, which make terraces; save it with 16".to_owned());
    }
    let height_of = |(index, pixel): (usize, &[u8])| {
        let channel =
            |number: usize| pixel[number * width..][..width].iter().fold(0, |sum, byte| sum << 8 | u32::from(*byte));
        if channels >= 3 && (channel(0) != channel(1) || channel(0) != channel(2)) {
            let (row, column) = (index / size.x as usize + 1, index % size.x as usize + 1);
            return Err(format!("row {row}, column {column} is coloured; a heightmap must be grey"));
        }
        // A clear pixel has no data.
        Ok(if channels % 2 == 0 && channel(channels - 1) == 0 { f32::NAN } else { channel(0) as f32 })
    };
    let values = bytes.chunks_exact(channels * width).enumerate().map(height_of).collect::<Result<_, _>>()?;
    Ok(Raster { size, values, declared: Declared::default() })
}
