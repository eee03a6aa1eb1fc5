// The inference datapath of a hyperdimensional classifier.
//
//   sample -> stage -> encoder -> stage ----------------------> search -> prediction
//                         |                                       |
//                   the encoder's tables      banks -> sram -> razor_guard
//
// The tables and the banks are outside. A table shows a row from the cycle after its read until the
// next one's. The reset is synchronous.
module hdsim_top #(
    parameter  int ENCODER          = 1,    // 0 none, 1 locality, 2 banded, 3 ID-level, 4 patch
    parameter  int FEATURES         = 20,
    parameter  int FEATURE_BITS     = 8,
    parameter  int COLUMNS          = 1,    // Of an image.
    parameter  int OFFSET_BITS      = 0,    // With thresholds, the width of a sum.
    parameter  int PLACES           = 128,  // The sums that the encoder forms,
    parameter  int DIMENSIONS       = 128,  // and those that are kept.
    parameter  int WINDOW           = 12,
    parameter  int LEVELS           = 100,
    parameter  int QUERY_BITS       = 1,
    parameter  int ENCODER_UNITS    = 8,    // The places that it works on at once,
    parameter  int ENCODER_TERMS    = 1,    // and each one's terms in a cycle.
    parameter  int ENCODER_PIPELINE = 4,
    parameter  int CLASSES          = 4,
    parameter  int WORD_BITS        = 4,
    parameter  int MASKING          = 0,    // 0 none, 1 of words, 2 of bits
    parameter  int CODE_WORDS       = 1,
    parameter  int CHECK_BITS       = 0,    // 1 is parity, and more SECDED.
    parameter  int COSINE           = 1,    // 0 ranks by the dot product,
    parameter  int BIASED           = 0,    // to which 1 adds `bias`.
    parameter  int STORED_NORMS     = 0,
    parameter  int BANKS            = 2,
    parameter  int PORTS            = 1,
    parameter  int PORT_BITS        = 32,
    parameter  int ALIGNED          = 0,
    parameter  int MEMORY_LATENCY   = 1,
    parameter  int GUARD_LATENCY    = 1,
    parameter  int SEARCH_LANES     = 16,   // At most DIMENSIONS.
    parameter  int SEARCH_PIPELINE  = 8,
    parameter  int STREAM_BITS      = 32,
    parameter  int FIFO_DEPTH       = 2,
    localparam int DOT_BITS         = WORD_BITS + QUERY_BITS + $clog2(DIMENSIONS) + BIASED,
    localparam int OFFSET_ROW_BITS  = OFFSET_BITS > 0 ? ENCODER_UNITS * OFFSET_BITS : 1,
    localparam int NORM_BITS        = 2 * WORD_BITS + $clog2(DIMENSIONS)
) (
    input logic clk,
    input logic rst_n,

    // A sample is its features, from the lowest bit of its first beat: two's complement or, at one
    // bit, 1 for +1. Without an encoder it is the query's elements.
    input  logic                   sample_valid,
    output logic                   sample_ready,
    input  logic [STREAM_BITS-1:0] sample_data,

    output logic        prediction_valid,
    input  logic        prediction_ready,
    output logic [31:0] prediction,
    output logic        prediction_alarm,      // The guard met an error that it could not correct,
    output logic        prediction_corrected,  // or one that it could.

    // Signs, or IDs.
    output logic                                   item_read,
    output logic [                           31:0] item_address,
    input  logic [ENCODER_UNITS*ENCODER_TERMS-1:0] item_data,
    // The places to keep, or levels.
    output logic                                   side_read,
    output logic [                           31:0] side_address,
    input  logic [              ENCODER_UNITS-1:0] side_data,
    // The negated thresholds, from which the sums start.
    output logic                                   offset_read,
    output logic [                           31:0] offset_address,
    input  logic [            OFFSET_ROW_BITS-1:0] offset_data,

    // Port p of bank b is number p * BANKS + b, and reads the row class_address + p.
    output logic [          BANKS*PORTS-1:0] class_read,
    output logic [                     31:0] class_address,
    input  logic [BANKS*PORTS*PORT_BITS-1:0] class_data,
    input  logic [BANKS*PORTS*PORT_BITS-1:0] class_flags,    // Razor's, for each bit of the data.
    input  logic [    CLASSES*NORM_BITS-1:0] stored_norms,
    input  logic [     CLASSES*DOT_BITS-1:0] bias,

    // For tests. `query_flips` inverts bits of the beat that left the query's FIFO a cycle ago.
    output logic                   encoding,
    output logic                   searching,
    output logic                   score_valid,
    output logic [   DOT_BITS-1:0] score_dot,
    output logic [  NORM_BITS-1:0] score_norm,
    output logic                   query_read,
    input  logic [STREAM_BITS-1:0] query_flips
);
  localparam int CODE_BITS = CHECK_BITS + CODE_WORDS * WORD_BITS;
  localparam int SLOTS = SEARCH_LANES % CODE_WORDS == 0 ? SEARCH_LANES / CODE_WORDS
                                                        : (SEARCH_LANES + CODE_WORDS - 2) / CODE_WORDS + 1;

  logic encoded_valid, encoded_ready;
  logic [STREAM_BITS-1:0] encoded_data;

  if (ENCODER == 0) begin : g_encoded
    wire unused = &{item_data, side_data, offset_data};
    assign {encoded_valid, encoded_data} = {sample_valid, sample_data};
    assign sample_ready = encoded_ready;
    assign {encoding, item_read, item_address, side_read, side_address, offset_read, offset_address} = 0;
  end else begin : g_encoder
    logic loading, full, done;
    logic [FEATURES*FEATURE_BITS-1:0] sample;
    wire [STREAM_BITS-1:0] no_flips = 0;

    assign encoding = loading || (full && encoded_ready);
    stage #(STREAM_BITS, FEATURES * FEATURE_BITS, FIFO_DEPTH) u_sample (
        .clk, .rst_n, .in_valid(sample_valid), .in_ready(sample_ready), .in_data(sample_data),
        .read(loading), .flips(no_flips), .full, .record(sample), .done);
    encoder #(
        .KIND(ENCODER), .FEATURES(FEATURES), .FEATURE_BITS(FEATURE_BITS), .COLUMNS(COLUMNS),
        .OFFSET_BITS(OFFSET_BITS), .PLACES(PLACES), .DIMENSIONS(DIMENSIONS), .WINDOW(WINDOW),
        .LEVELS(LEVELS), .QUERY_BITS(QUERY_BITS), .UNITS(ENCODER_UNITS), .TERMS(ENCODER_TERMS),
        .PIPELINE(ENCODER_PIPELINE), .WIDTH(STREAM_BITS)
    ) u_encoder (
        .clk, .rst_n, .full, .sample, .done,
        .item_read, .item_address, .item_data, .side_read, .side_address, .side_data,
        .offset_read, .offset_address, .offset_data,
        .out_valid(encoded_valid), .out_ready(encoded_ready), .out_data(encoded_data));
  end

  logic has_query, read_valid, words_valid, corrected;
  logic [DIMENSIONS*QUERY_BITS-1:0] query;
  logic [SLOTS*CODE_BITS-1:0] codewords, codeword_flags;
  logic [SEARCH_LANES*WORD_BITS-1:0] words;
  logic [SEARCH_LANES-1:0] alarms;

  wire answered = prediction_valid && prediction_ready;
  assign searching = query_read || has_query;

  stage #(STREAM_BITS, DIMENSIONS * QUERY_BITS, FIFO_DEPTH) u_query (
      .clk, .rst_n, .in_valid(encoded_valid), .in_ready(encoded_ready), .in_data(encoded_data),
      .read(query_read), .flips(query_flips), .full(has_query), .record(query), .done(answered));

  sram #(
      .CLASSES(CLASSES), .DIMENSIONS(DIMENSIONS), .WORD_BITS(WORD_BITS), .CODE_WORDS(CODE_WORDS),
      .CHECK_BITS(CHECK_BITS), .LANES(SEARCH_LANES), .SLOTS(SLOTS), .BANKS(BANKS), .PORTS(PORTS),
      .PORT_BITS(PORT_BITS), .ALIGNED(ALIGNED != 0), .LATENCY(MEMORY_LATENCY)
  ) u_memory (
      .clk, .rst_n, .full(has_query), .done(answered),
      .read(class_read), .address(class_address), .data(class_data), .flags(class_flags),
      .valid(read_valid), .codewords, .codeword_flags);

  razor_guard #(
      .DIMENSIONS(DIMENSIONS), .WORD_BITS(WORD_BITS), .MASKING(MASKING), .CODE_WORDS(CODE_WORDS),
      .CHECK_BITS(CHECK_BITS), .LANES(SEARCH_LANES), .SLOTS(SLOTS), .LATENCY(GUARD_LATENCY)
  ) u_guard (
      .clk, .rst_n, .in_valid(read_valid), .codewords, .flags(codeword_flags),
      .out_valid(words_valid), .words, .alarms, .corrected);

  search #(
      .CLASSES(CLASSES), .DIMENSIONS(DIMENSIONS), .WORD_BITS(WORD_BITS), .QUERY_BITS(QUERY_BITS),
      .LANES(SEARCH_LANES), .GUARDED(MASKING + CHECK_BITS > 0), .STORED_NORMS(STORED_NORMS != 0),
      .COSINE(COSINE != 0), .BIASED(BIASED != 0), .DOT_BITS(DOT_BITS), .NORM_BITS(NORM_BITS), .PIPELINE(SEARCH_PIPELINE)
  ) u_search (
      .clk, .rst_n, .query, .stored_norms, .bias, .in_valid(words_valid), .words, .dropped(alarms),
      .score_valid, .score_dot, .score_norm,
      .out_valid(prediction_valid), .out_ready(prediction_ready), .prediction);

  always_ff @(posedge clk) begin
    prediction_alarm     <= has_query && (prediction_alarm || (words_valid && alarms != 0));
    prediction_corrected <= has_query && (prediction_corrected || (words_valid && corrected));
  end
endmodule
