// So many pipeline registers, or a wire. `valid` is reset, and `data` moves only with it.
module delay #(
    parameter int BITS   = 1,
    parameter int CYCLES = 1
) (
    input  logic            clk,
    input  logic            rst_n,
    input  logic            in_valid,
    input  logic [BITS-1:0] in_data,
    output logic            out_valid,
    output logic [BITS-1:0] out_data
);
  for (genvar stage = 0; stage <= CYCLES; stage++) begin : g_stage
    logic            valid;
    logic [BITS-1:0] data;

    if (stage == 0) begin : g_input
      wire unused = &{clk, rst_n};
      assign valid = in_valid;
      assign data  = in_data;
    end else begin : g_register
      always_ff @(posedge clk) begin
        valid <= rst_n && g_stage[stage-1].valid;
        if (g_stage[stage-1].valid) data <= g_stage[stage-1].data;
      end
    end
  end

  assign out_valid = g_stage[CYCLES].valid;
  assign out_data  = g_stage[CYCLES].data;
endmodule
