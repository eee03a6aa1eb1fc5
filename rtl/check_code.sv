// Decodes SLOTS codewords, each its check bits and then its data. One check bit is parity. More are
// Hsiao's SECDED code, whose columns are the lightest of odd weight, in rising order.
module check_code #(
    parameter  int SLOTS      = 2,
    parameter  int DATA_BITS  = 8,
    parameter  int CHECK_BITS = 5,
    parameter  int SHORT_BITS = 8,  // The data of a class's last codeword; the rest reads 0.
    localparam int CODE_BITS  = CHECK_BITS + DATA_BITS
) (
    input  logic [SLOTS*CODE_BITS-1:0] codewords,
    input  logic [               31:0] short_slot,
    output logic [SLOTS*DATA_BITS-1:0] data,
    output logic [          SLOTS-1:0] corrected,
    output logic [          SLOTS-1:0] abandoned
);
  function automatic logic [DATA_BITS*CHECK_BITS-1:0] columns(input int first);
    int column, lightest, lowest;
    columns  = 0;
    column   = first;
    lightest = first;
    for (int index = 0; index < DATA_BITS; index++) begin
      columns[index*CHECK_BITS+:CHECK_BITS] = CHECK_BITS'(column);
      // The next number with as many ones (Gosper), or else the first with two more.
      lowest = column & -column;
      column = (column + lowest) | ((column ^ (column + lowest)) >> 2) / lowest;
      if (column >= 1 << CHECK_BITS) begin
        lightest = CHECK_BITS == 1 ? 1 : 4 * lightest + 3;
        column   = lightest;
      end
    end
  endfunction

  function automatic logic [DATA_BITS*CHECK_BITS-1:0] transposed(input logic [DATA_BITS*CHECK_BITS-1:0] bits);
    for (int index = 0; index < DATA_BITS; index++) begin
      for (int check = 0; check < CHECK_BITS; check++) begin
        transposed[check*DATA_BITS+index] = bits[index*CHECK_BITS+check];
      end
    end
  endfunction

  localparam logic [DATA_BITS*CHECK_BITS-1:0] COLUMNS = columns(CHECK_BITS == 1 ? 1 : 7);
  localparam logic [DATA_BITS*CHECK_BITS-1:0] ROWS = transposed(COLUMNS);

  logic [CHECK_BITS-1:0] syndrome;
  logic [DATA_BITS-1:0] received, blamed;

  always_comb begin
    for (int slot = 0; slot < SLOTS; slot++) begin
      {received, syndrome} = codewords[slot*CODE_BITS+:CODE_BITS];
      for (int check = 0; check < CHECK_BITS; check++) begin
        syndrome[check] = ^{syndrome[check], received & ROWS[check*DATA_BITS+:DATA_BITS]};
      end
      for (int index = 0; index < DATA_BITS; index++) begin
        blamed[index] = CHECK_BITS > 1 && syndrome == COLUMNS[index*CHECK_BITS+:CHECK_BITS] &&
                        (index < SHORT_BITS || short_slot != slot);
      end
      data[slot*DATA_BITS+:DATA_BITS] = received ^ blamed;
      corrected[slot] = CHECK_BITS > 1 && (blamed != 0 || $onehot(syndrome));
      abandoned[slot] = syndrome != 0 && !corrected[slot];
    end
  end
endmodule
