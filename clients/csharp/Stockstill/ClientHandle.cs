// Owns a C client, and lets it call the game's ray cast.
#nullable enable
using System;
using System.Numerics;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Stockstill
{
    /// <summary>Whether nothing opaque lies between two points. Agents, players and glass must not count.</summary>
    public delegate bool LineTest(Vector3 from, Vector3 to);

    internal sealed unsafe class ClientHandle : SafeHandle
    {
        // Ahead-of-time compilers can hand C only a static method. This field keeps its thunk alive.
        private static readonly Native.LineTest Callback = AnswerLineTest;

        private GCHandle self;
        private LineTest? lineTest;
        private Exception? lineTestFault;

        public ClientHandle(Config config) : base(IntPtr.Zero, ownsHandle: true)
        {
            IntPtr client;
            Result result = Native.stockstill_create(&config, &client);
            if (result != Result.Ok) throw new StockstillException(result, "could not create a client");
            SetHandle(client);
            self = GCHandle.Alloc(this, GCHandleType.Weak);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        public LineTest? LineTest
        {
            get => lineTest;
            set
            {
                IntPtr callback = value == null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(Callback);
                Check(Native.stockstill_set_line_test(this, callback, GCHandle.ToIntPtr(self)));
                lineTest = value;
            }
        }

        public void Check(Result result)
        {
            if (result == Result.Ok) return;
            throw new StockstillException(result, Utf8.Read(Native.stockstill_last_error(this)));
        }

        public bool Found(Result result)
        {
            if (result == Result.NotFound) return false;
            Check(result);
            return true;
        }

        public void RethrowLineTestFault()
        {
            Exception? fault = lineTestFault;
            lineTestFault = null;
            if (fault != null) ExceptionDispatchInfo.Capture(fault).Throw();
        }

        protected override bool ReleaseHandle()
        {
            Native.stockstill_destroy(handle);
            self.Free();
            return true;
        }

#if ENABLE_IL2CPP
        [AOT.MonoPInvokeCallback(typeof(Native.LineTest))]
#endif
        private static uint AnswerLineTest(IntPtr context, IntPtr from, IntPtr to)
        {
            var client = (ClientHandle)GCHandle.FromIntPtr(context).Target!;
            try
            {
                return client.lineTest!(*(Vector3*)from, *(Vector3*)to) ? 1u : 0u;
            }
            catch (Exception fault)
            {
                // An exception must not unwind through C. "Clear" errs on the side of holding a stalker still.
                client.lineTestFault ??= fault;
                return 1;
            }
        }
    }
}
