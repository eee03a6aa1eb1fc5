// The sum of COUNT signed terms, with CYCLES pipeline registers spread over its levels.
module adder_tree #(
    parameter  int COUNT     = 4,
    parameter  int TERM_BITS = 8,
    parameter  int CYCLES    = 0,
    localparam int LEVELS    = $clog2(COUNT)
) (
    input  logic                               clk,
    input  logic                               rst_n,
    input  logic                               in_valid,
    input  logic        [ COUNT*TERM_BITS-1:0] terms,
    output logic                               out_valid,
    output logic signed [TERM_BITS+LEVELS-1:0] sum
);
  for (genvar level = 0; level <= LEVELS; level++) begin : g_level
    localparam int NODES = ((COUNT - 1) >> level) + 1;
    localparam int BITS = TERM_BITS + level;
    localparam int REGISTERS = (level + 1) * CYCLES / (LEVELS + 1) - level * CYCLES / (LEVELS + 1);

    logic formed_valid, valid;
    logic [NODES*BITS-1:0] formed, nodes;

    if (level == 0) begin : g_leaves
      assign formed_valid = in_valid;
      assign formed = terms;
    end else begin : g_pairs
      localparam int HALF = BITS - 1;
      wire [2*NODES*HALF-1:0] below = (2 * NODES * HALF)'(g_level[level-1].nodes);

      assign formed_valid = g_level[level-1].valid;
      always_comb begin
        for (int node = 0; node < NODES; node++) begin
          formed[node*BITS+:BITS] = BITS'($signed(below[2*node*HALF+:HALF])) +
                                    BITS'($signed(below[(2*node+1)*HALF+:HALF]));
        end
      end
    end

    delay #(NODES * BITS, REGISTERS) u_registers (
        .clk, .rst_n, .in_valid(formed_valid), .in_data(formed), .out_valid(valid), .out_data(nodes));
  end

  assign out_valid = g_level[LEVELS].valid;
  assign sum = g_level[LEVELS].nodes;
endmodule
