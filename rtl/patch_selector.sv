// Walks the corners of an image row by row, with as many of the GROUPS at each, and picks a chunk of
// TERMS features from the corner's square.
module patch_selector #(
    parameter int FEATURES     = 64,
    parameter int FEATURE_BITS = 2,
    parameter int COLUMNS      = 8,
    parameter int SIDE         = 3,
    parameter int GROUPS       = 72,
    parameter int TERMS        = 9
) (
    input  logic                             clk,
    input  logic                             restart,
    input  logic                             ends_group,
    input  logic [                     31:0] chunk,
    input  logic [FEATURES*FEATURE_BITS-1:0] sample,
    output logic [   TERMS*FEATURE_BITS-1:0] features
);
  localparam int ACROSS = COLUMNS - SIDE + 1;
  localparam int TURNS = GROUPS / ACROSS / (FEATURES / COLUMNS - SIDE + 1);
  localparam int SPAN = (SIDE - 1) * COLUMNS + SIDE;  // From a square's first pixel to its last.
  localparam int STRIP_BITS = SIDE * FEATURE_BITS;

  logic [31:0] turn, column, corner;
  logic [SPAN*FEATURE_BITS-1:0] span;
  logic [SIDE*STRIP_BITS-1:0] square;

  wire ends_corner = ends_group && turn == TURNS - 1;
  wire unused = &span;

  counter #(TURNS) u_turn (.clk, .restart, .advance(ends_group), .stride(1), .value(turn));
  counter #(ACROSS) u_column (.clk, .restart, .advance(ends_corner), .stride(1), .value(column));
  counter #(FEATURES) u_corner (
      .clk, .restart, .advance(ends_corner), .stride(column == ACROSS - 1 ? SIDE : 1), .value(corner));

  selector #(FEATURES * FEATURE_BITS, SPAN * FEATURE_BITS, FEATURE_BITS, FEATURES - SPAN + 1) u_span (
      .whole(sample), .index(corner), .part(span));
  for (genvar row = 0; row < SIDE; row++) begin : g_row
    assign square[row*STRIP_BITS+:STRIP_BITS] = span[row*COLUMNS*FEATURE_BITS+:STRIP_BITS];
  end
  selector #(SIDE * STRIP_BITS, TERMS * FEATURE_BITS) u_chunk (.whole(square), .index(chunk), .part(features));
endmodule
