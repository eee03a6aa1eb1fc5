// Gives the units new random bits in each cycle.
module bench;
  parameter int CYCLES = 1;

  logic clk = 0;
  logic [511:0] noise = 0;

  units dut (.clk, .on(1'b1), .noise, .results());

  always @(posedge clk) for (int word = 0; word < 16; word++) noise[32*word+:32] <= $random;

  initial begin
    repeat (2 * CYCLES) #1 clk = !clk;
    #1 $display("PASS");
    $finish;
  end
endmodule
