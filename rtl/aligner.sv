// Joins the rows that the banks deliver into a beat, keeps the beats before it, and picks a window of
// them. Where a beat is a whole number of windows, only a selector remains, or only wires.
module aligner #(
    parameter int ROWS        = 4,
    parameter int PORT_BITS   = 64,
    parameter int ROW_BITS    = 64,   // Those of a row that are used.
    parameter int LAST_BITS   = 256,  // Those of a class's last beat.
    parameter int BEATS       = 1,    // In view, with the newest.
    parameter int WINDOW_BITS = 64,
    parameter int GRAIN       = 64
) (
    input  logic                      clk,
    input  logic [ROWS*PORT_BITS-1:0] rows,
    input  logic                      is_last,
    input  logic                      leaving,  // The rows change in the next cycle.
    input  logic [              31:0] offset,   // In grains, from the start of the oldest beat.
    output logic [   WINDOW_BITS-1:0] window
);
  localparam int BEAT_BITS = ROWS * ROW_BITS;

  logic [BEAT_BITS-1:0] joined;
  logic [BEATS*BEAT_BITS-1:0] view;

  always_comb begin
    for (int row = 0; row < ROWS; row++) joined[row*ROW_BITS+:ROW_BITS] = rows[row*PORT_BITS+:ROW_BITS];
  end
  // The banks past the end of a class are not read, and still show older rows.
  wire [BEAT_BITS-1:0] beat = is_last ? BEAT_BITS'(joined[LAST_BITS-1:0]) : joined;

  if (BEATS == 1) begin : g_newest
    wire unused = &{clk, leaving};
    assign view = beat;
  end else begin : g_history
    logic [(BEATS-1)*BEAT_BITS-1:0] history;
    logic [BEAT_BITS-1:0] unused_oldest;

    assign view = {beat, history};
    always_ff @(posedge clk) if (leaving) {history, unused_oldest} <= {joined, history};
  end

  selector #(BEATS * BEAT_BITS, WINDOW_BITS, GRAIN) u_window (.whole(view), .index(offset), .part(window));
endmodule
