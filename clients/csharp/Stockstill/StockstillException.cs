#nullable enable
using System;

namespace Stockstill
{
    /// <summary>A call that the library refused, and that changed nothing.</summary>
    public sealed class StockstillException : Exception
    {
        public StockstillException(Result result, string message) : base($"{message} ({result})") => Result = result;

        public Result Result { get; }
    }
}
