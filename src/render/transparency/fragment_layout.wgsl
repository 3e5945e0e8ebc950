// The buffer of fragment lists holds, in 32-bit words:
//   1. a header;
//   2. for each pixel of the band, the length of its list and its first fragment;
//   3. for each pixel, two words about its tail, which count only after an overflow (fragment_overflow.wgsl);
//   4. the fragments, which count from 1.

// Shared with C++.
struct FragmentLayout {
  // Of the pixels that have lists.
  origin: vec2u,
  band_size: vec2u,
  first_fragment_word: u32,
  fragment_capacity: u32,
  // In an orthographic view, a depth that is well beyond all surfaces.
  depth_beyond_all: f32,
  // If not 0, `prepass_depth` is that of a layer of glass, and only what lies behind that layer is drawn.
  is_behind_glass: u32,
  // The GPU fills this in. It is 0 if no sample has that layer.
  glass_presence: u32,
}

// Shared with C++.
const WORDS_PER_PIXEL = 2u;
// Shared with C++.
const WORDS_PER_FRAGMENT = 5u;
// Each fragment reads the whole of its pixel's list, so the cost goes with the square of this.
// Shared with C++.
const LONGEST_FRAGMENT_LIST = 128u;
// The link to the next fragment takes so many bits of its word.
// Shared with C++.
const FRAGMENT_LINK_BITS = 24u;

// The header.
const FRAGMENT_COUNT_WORD = 0u;
const OVERFLOW_WORD = 1u;
const SCRATCH_CURSOR_WORD = 2u;
// How many pixels have each length, from 0 to the longest.
const HISTOGRAM_WORD = 3u;
// Shared with C++.
const HEADER_WORDS = 192u;
const_assert HISTOGRAM_WORD + LONGEST_FRAGMENT_LIST < HEADER_WORDS;

// What drawing the surfaces with `list_fragment` does.
const LIST_ALL = 0u;
const SELECT_NEAREST = 1u;
const LIST_NEAREST = 2u;
const LIST_NOTHING = 3u;

fn band_pixel_count() -> u32 { return fragment_layout.band_size.x * fragment_layout.band_size.y; }
fn length_word(pixel: u32) -> u32 { return HEADER_WORDS + WORDS_PER_PIXEL * pixel; }
fn head_word(pixel: u32) -> u32 { return length_word(pixel) + 1u; }
// Fragments that are no nearer than this are left out of the list. Nearness is positive, so its bits order as it does.
fn tail_nearness_word(pixel: u32) -> u32 { return length_word(band_pixel_count() + pixel); }
// The sum of their densities, over the pixel's samples.
fn tail_density_word(pixel: u32) -> u32 { return tail_nearness_word(pixel) + 1u; }
