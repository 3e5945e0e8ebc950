// Each tile has two depth spans in the table, each with its own light list. Span 0 covers the tile's depths in the
// depth buffer, or all depths if there is none. Span 1 is for blended surfaces, and starts at the eye.

// Shared with C++.
const FAROL_TILE_WORDS = 8u;
const FAROL_SPAN_WORDS = 4u;
// A span starts with its nearest depth. Its farthest depth, and its list's offset and count, follow at these words.
const FAROL_SPAN_FAR = 1u;
const FAROL_SPAN_LIST = 2u;
