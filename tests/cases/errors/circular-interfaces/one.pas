unit One;
interface
uses Two;
implementation
end.
