// Prints every answer of the module look_up. The index changes before each answer is read, so an
// answer that came sooner or later than one clock would be wrong.
module all;
    reg clk = 0;
    reg [15:0] index = 0;
    wire [`WIDTH - 1:0] answer;
    look_up under_test (clk, index, answer);

    initial repeat (65536) begin
        #1 clk = 1;
        #1 index = index + 1;
        clk = 0;
        #1 $display("%0d", answer);
    end
endmodule
