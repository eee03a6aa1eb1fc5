// Forms the exact dot product of a query and a class, and the sum of the squares of the class's words.
// An operand of one bit stands for -1 or +1, and needs no multiplier.
module cosine_search #(
    parameter int DIMENSIONS = 256,
    parameter int WORD_BITS  = 8,
    parameter int QUERY_BITS = 1,
    parameter int LANES      = 16,
    parameter bit SQUARES    = 1,
    parameter int DOT_BITS   = 17,
    parameter int NORM_BITS  = 24,
    parameter int CYCLES     = 6    // In the adder trees.
) (
    input  logic                        clk,
    input  logic                        rst_n,
    input  logic                        in_valid,
    input  logic [ LANES*WORD_BITS-1:0] words,
    input  logic [           LANES-1:0] dropped,
    input  logic [LANES*QUERY_BITS-1:0] elements,
    output logic                        out_valid,
    output logic [        DOT_BITS-1:0] dot,
    output logic [       NORM_BITS-1:0] norm
);
  localparam int STEPS = (DIMENSIONS + LANES - 1) / LANES;
  localparam int BITS = WORD_BITS + QUERY_BITS;

  logic signed [BITS-1:0] word, element;
  logic [LANES*BITS-1:0] products;

  always_comb begin
    for (int lane = 0; lane < LANES; lane++) begin
      word = BITS'($signed(words[lane*WORD_BITS+:WORD_BITS]));
      element = BITS'($signed(elements[lane*QUERY_BITS+:QUERY_BITS]));
      if (QUERY_BITS == 1) products[lane*BITS+:BITS] = element[0] ? word : -word;
      else if (WORD_BITS == 1) products[lane*BITS+:BITS] = dropped[lane] ? 0 : word[0] ? element : -element;
      else products[lane*BITS+:BITS] = word * element;
    end
  end

  accumulator #(LANES, BITS, DOT_BITS, STEPS, CYCLES) u_dot (
      .clk, .rst_n, .in_valid, .terms(products), .out_valid, .sum(dot));

  if (SQUARES) begin : g_squares
    localparam int SQUARE_BITS = 2 * WORD_BITS;

    logic signed [SQUARE_BITS-1:0] root;
    logic [LANES*SQUARE_BITS-1:0] squares;
    logic unused_valid;

    always_comb begin
      for (int lane = 0; lane < LANES; lane++) begin
        root = SQUARE_BITS'($signed(words[lane*WORD_BITS+:WORD_BITS]));
        squares[lane*SQUARE_BITS+:SQUARE_BITS] = root * root;
      end
    end
    accumulator #(LANES, SQUARE_BITS, NORM_BITS, STEPS, CYCLES) u_norm (
        .clk, .rst_n, .in_valid, .terms(squares), .out_valid(unused_valid), .sum(norm));
  end else begin : g_no_squares
    assign norm = NORM_BITS'(DIMENSIONS);
  end
endmodule
