// A register with an enable gets a gated clock, unless it has one bit, which cannot pay for the gate.
(* techmap_celltype = "$dffe" *)
module gated #(parameter WIDTH = 1, CLK_POLARITY = 1, EN_POLARITY = 1) (
    input              CLK, EN,
    input  [WIDTH-1:0] D,
    output [WIDTH-1:0] Q
);
  wire _TECHMAP_FAIL_ = WIDTH == 1 || !CLK_POLARITY;
  wire gated_clock;

  clock_gate gate (.CLK(CLK), .EN(EN_POLARITY ? EN : !EN), .GATED(gated_clock));
  \$dff #(.WIDTH(WIDTH), .CLK_POLARITY(1)) register (.CLK(gated_clock), .D(D), .Q(Q));
endmodule
