// Reads the banked memory, class after class, and gives the codewords that hold the next LANES words.
// It reads a beat, which is a row from each port of each bank, when a step needs more than it has.
// The banks are outside: each shows a row from LATENCY cycles after its read until the next one's.
module sram #(
    parameter  int CLASSES    = 4,
    parameter  int DIMENSIONS = 256,
    parameter  int WORD_BITS  = 8,
    parameter  int CODE_WORDS = 1,
    parameter  int CHECK_BITS = 0,
    parameter  int LANES      = 16,
    parameter  int SLOTS      = 16,  // The most codewords that a step touches.
    parameter  int BANKS      = 2,
    parameter  int PORTS      = 1,
    parameter  int PORT_BITS  = 64,
    parameter  bit ALIGNED    = 0,
    parameter  int LATENCY    = 1,   // At least 1.
    localparam int ROWS       = BANKS * PORTS,
    localparam int CODE_BITS  = CHECK_BITS + CODE_WORDS * WORD_BITS
) (
    input  logic                       clk,
    input  logic                       rst_n,
    input  logic                       full,     // A query waits,
    input  logic                       done,     // and has been answered.
    output logic [           ROWS-1:0] read,     // Port p of bank b is p * BANKS + b,
    output logic [               31:0] address,  // and reads the row address + p.
    input  logic [ ROWS*PORT_BITS-1:0] data,
    input  logic [ ROWS*PORT_BITS-1:0] flags,
    output logic                       valid,
    output logic [SLOTS*CODE_BITS-1:0] codewords,
    output logic [SLOTS*CODE_BITS-1:0] codeword_flags
);
  function automatic int gcd(input int a, input int b);
    for (gcd = a; b != 0; b = a) begin
      a   = gcd % b;
      gcd = b;
    end
  endfunction

  // An aligned codeword lies within a row, or takes whole rows.
  localparam bit WIDE = CODE_BITS > PORT_BITS;
  localparam int ROW_BITS = ALIGNED && !WIDE ? PORT_BITS / CODE_BITS * CODE_BITS : PORT_BITS;
  localparam int STRIDE = ALIGNED && WIDE ? (CODE_BITS + PORT_BITS - 1) / PORT_BITS * PORT_BITS : CODE_BITS;
  localparam int CLASS_BITS =
      (DIMENSIONS - 1) / CODE_WORDS * STRIDE + CHECK_BITS + ((DIMENSIONS - 1) % CODE_WORDS + 1) * WORD_BITS;
  localparam int CLASS_ROWS = (CLASS_BITS + ROW_BITS - 1) / ROW_BITS;
  localparam int DEPTH = (CLASS_ROWS + BANKS - 1) / BANKS;
  localparam int BEAT_BITS = ROWS * ROW_BITS;
  localparam int BEATS = (CLASS_ROWS + ROWS - 1) / ROWS;
  localparam int STEPS = (DIMENSIONS + LANES - 1) / LANES;

  // Lengths are counted in grains, so that the aligner has no position that cannot occur.
  localparam bit WHOLE = LANES % CODE_WORDS == 0;
  localparam int MOVE_BITS = WHOLE ? SLOTS * STRIDE : STRIDE;  // A step passes a multiple of this.
  localparam int GRAIN = gcd(BEAT_BITS, MOVE_BITS);
  localparam int BEAT = BEAT_BITS / GRAIN, MOVE = MOVE_BITS / GRAIN;
  localparam int MOST_IN_VIEW = (SLOTS * STRIDE / GRAIN + 2 * BEAT - 2) / BEAT;
  localparam int IN_VIEW = MOST_IN_VIEW < BEATS ? MOST_IN_VIEW : BEATS;
  localparam int FILL_BITS = $clog2(IN_VIEW * BEAT + 1);

  logic finished;
  logic [31:0] class_index, step, beat, phase;
  logic [FILL_BITS-1:0] fill;  // What has been read, from the start of the step's first codeword.

  wire active = full && !finished;
  wire [31:0] reach = phase + LANES % CODE_WORDS;
  wire [31:0] passed = WHOLE ? MOVE : (LANES / CODE_WORDS + 32'(reach >= CODE_WORDS)) * MOVE;
  wire [31:0] needed = WHOLE || reach == CODE_WORDS ? passed : passed + MOVE;
  wire fetch = active && 32'(fill) < needed && beat < BEATS;
  wire [31:0] filled = 32'(fill) + (fetch ? BEAT : 0);
  wire all_read = beat + 32'(fetch) == BEATS;
  wire take = active && (filled >= needed || all_read);
  wire ends_class = take && step == STEPS - 1;
  wire restart = !rst_n || ends_class;

  counter #(CLASSES) u_class (.clk, .restart(!rst_n), .advance(ends_class), .stride(1), .value(class_index));
  counter #(STEPS) u_step (.clk, .restart, .advance(take), .stride(1), .value(step));
  counter #(BEATS + 1) u_beat (.clk, .restart, .advance(fetch), .stride(1), .value(beat));
  counter #(WHOLE ? 1 : CODE_WORDS) u_phase (
      .clk, .restart, .advance(take), .stride(LANES % CODE_WORDS), .value(phase));
  always_ff @(posedge clk) begin
    finished <= rst_n && !done && (finished || (ends_class && class_index == CLASSES - 1));
    fill <= restart ? 0 : FILL_BITS'(take ? filled - passed : filled);
  end

  localparam logic [ROWS-1:0] ALL = ~(ROWS'(0));

  assign read = !fetch ? 0 : all_read ? ALL >> BEATS * ROWS - CLASS_ROWS : ALL;
  assign address = class_index * DEPTH + beat * PORTS;

  // The decisions follow the rows through the banks' pipeline.
  logic leaving, is_last, unused_fetch;
  logic [FILL_BITS-1:0] offset;
  wire [FILL_BITS-1:0] next_offset = FILL_BITS'(IN_VIEW * BEAT - filled);

  delay #(1, LATENCY - 1) u_leaving (
      .clk, .rst_n, .in_valid(fetch), .in_data(1'b0), .out_valid(leaving), .out_data(unused_fetch));
  delay #(1 + FILL_BITS, LATENCY) u_valid (
      .clk, .rst_n, .in_valid(take), .in_data({all_read, next_offset}),
      .out_valid(valid), .out_data({is_last, offset}));

  for (genvar plane = 0; plane < 2; plane++) begin : g_plane
    logic [SLOTS*STRIDE-1:0] window;
    logic [SLOTS*CODE_BITS-1:0] unpadded;

    aligner #(ROWS, PORT_BITS, ROW_BITS, CLASS_BITS - (BEATS - 1) * BEAT_BITS, IN_VIEW, SLOTS * STRIDE, GRAIN)
        u_aligner (
        .clk, .rows(plane == 0 ? data : flags), .is_last, .leaving,
        .offset(IN_VIEW * BEAT == 1 ? 0 : 32'(offset)), .window);
    if (STRIDE == CODE_BITS) begin : g_packed
      assign unpadded = window;
    end else begin : g_padded
      always_comb begin
        for (int slot = 0; slot < SLOTS; slot++) begin
          unpadded[slot*CODE_BITS+:CODE_BITS] = window[slot*STRIDE+:CODE_BITS];
        end
      end
    end
  end

  assign codewords = g_plane[0].unpadded;
  assign codeword_flags = g_plane[1].unpadded;
endmodule
