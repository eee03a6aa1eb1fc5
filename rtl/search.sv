// Meets each step's words with their elements of the stored query, and ranks the classes' scores.
module search #(
    parameter int CLASSES      = 4,
    parameter int DIMENSIONS   = 256,
    parameter int WORD_BITS    = 8,
    parameter int QUERY_BITS   = 1,
    parameter int LANES        = 16,
    parameter bit GUARDED      = 0,
    parameter bit STORED_NORMS = 0,
    parameter bit COSINE       = 1,
    parameter bit BIASED       = 0,
    parameter int DOT_BITS     = 17,
    parameter int NORM_BITS    = 24,
    parameter int PIPELINE     = 8    // At least 2.
) (
    input  logic                             clk,
    input  logic                             rst_n,
    input  logic [DIMENSIONS*QUERY_BITS-1:0] query,
    input  logic [    CLASSES*NORM_BITS-1:0] stored_norms,
    input  logic [     CLASSES*DOT_BITS-1:0] bias,
    input  logic                             in_valid,
    input  logic [      LANES*WORD_BITS-1:0] words,
    input  logic [                LANES-1:0] dropped,
    output logic                             score_valid,
    output logic [             DOT_BITS-1:0] score_dot,
    output logic [            NORM_BITS-1:0] score_norm,
    output logic                             out_valid,
    input  logic                             out_ready,
    output logic [                     31:0] prediction
);
  localparam bit HAS_NORMS = COSINE && WORD_BITS > 1;
  // The cycles that are to spare go to the ranking's multipliers first, and then to the adder trees.
  localparam int RANKING_CYCLES = !HAS_NORMS ? 0 : PIPELINE > 4 ? 2 : PIPELINE > 2 ? 1 : 0;
  localparam int TREE_CYCLES = PIPELINE - 2 - RANKING_CYCLES;

  logic [31:0] step, class_index;
  logic [LANES*QUERY_BITS-1:0] elements;
  logic [DOT_BITS-1:0] dot, own_bias;
  logic [NORM_BITS-1:0] read_norm, stored_norm;

  counter #((DIMENSIONS + LANES - 1) / LANES) u_step (
      .clk, .restart(!rst_n), .advance(in_valid), .stride(1), .value(step));
  selector #(DIMENSIONS * QUERY_BITS, LANES * QUERY_BITS) u_elements (
      .whole(query), .index(step), .part(elements));

  if (WORD_BITS == 1 && QUERY_BITS == 1) begin : g_hamming
    hamming_search #(DIMENSIONS, LANES, GUARDED, DOT_BITS, TREE_CYCLES) u_engine (
        .clk, .rst_n, .in_valid, .words, .dropped, .elements, .out_valid(score_valid), .dot);
    assign read_norm = NORM_BITS'(DIMENSIONS);
  end else begin : g_cosine
    cosine_search #(
        DIMENSIONS, WORD_BITS, QUERY_BITS, LANES, HAS_NORMS && !STORED_NORMS, DOT_BITS, NORM_BITS, TREE_CYCLES
    ) u_engine (
        .clk, .rst_n, .in_valid, .words, .dropped, .elements, .out_valid(score_valid), .dot,
        .norm(read_norm));
  end

  counter #(CLASSES) u_class (.clk, .restart(!rst_n), .advance(score_valid), .stride(1), .value(class_index));
  selector #(CLASSES * NORM_BITS, NORM_BITS) u_norm (.whole(stored_norms), .index(class_index), .part(stored_norm));
  selector #(CLASSES * DOT_BITS, DOT_BITS) u_bias (.whole(bias), .index(class_index), .part(own_bias));
  assign score_norm = HAS_NORMS && STORED_NORMS ? stored_norm : read_norm;
  assign score_dot  = BIASED ? $signed(dot) + $signed(own_bias) : dot;

  ranking #(CLASSES, DOT_BITS, NORM_BITS, !HAS_NORMS, RANKING_CYCLES) u_ranking (
      .clk, .rst_n, .in_valid(score_valid), .dot(score_dot), .norm(score_norm),
      .out_valid, .out_ready, .prediction);
endmodule
